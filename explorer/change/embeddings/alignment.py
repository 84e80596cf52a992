"""Mapping the earlier space onto the later one, as in the UWB paper. Vectors are rows."""

import numpy as np
import scipy

from explorer.change.embeddings.skipgram import Space
from explorer.change.uses.coordinates import unit_rows
from explorer.errors import LexidriftError


def procrustes_map(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """The orthogonal W that minimises |source · W − target| (the paper's equation 4)."""
    return scipy.linalg.orthogonal_procrustes(source, target)[0]


def cca_map(source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """W = A · B⁻¹, where A and B project onto the canonical variates (equation 3). Nothing is centred."""
    source_basis, source_scale = scipy.linalg.qr(source.astype(np.float64), mode="economic")
    target_basis, target_scale = scipy.linalg.qr(target.astype(np.float64), mode="economic")
    left, _, right = scipy.linalg.svd(source_basis.T @ target_basis)
    return scipy.linalg.solve_triangular(source_scale, left @ right @ target_scale)


def prepared(space: Space, alignment: str) -> Space:
    """Procrustes works on vectors of unit length, centred; CCA on the vectors as trained."""
    if alignment == "cca":
        return space
    vectors = unit_rows(space.vectors)
    return Space(space.words, vectors - vectors.mean(axis=0))


def dictionary(earlier: Space, later: Space, alignment: str, targets: np.ndarray | None) -> np.ndarray:
    """The words taken to be stable: all shared words, and for CCA less the targets."""
    shared = np.intersect1d(earlier.words, later.words)
    if alignment == "cca" and targets is not None:
        shared = np.setdiff1d(shared, targets)
    dimensions = earlier.vectors.shape[1]
    if len(shared) <= dimensions:
        raise LexidriftError(
            f"The periods share only {len(shared)} words to align on, too few for {dimensions} dimensions. "
            "Use the network scorer, or fewer dimensions."
        )
    return shared


def fit(earlier: Space, later: Space, alignment: str, anchors: np.ndarray) -> np.ndarray:
    return (cca_map if alignment == "cca" else procrustes_map)(earlier.of(anchors), later.of(anchors))


def aligned(spaces: list[Space], alignment: str, targets: np.ndarray | None = None) -> tuple[Space, Space]:
    earlier, later = (prepared(space, alignment) for space in spaces)
    mapping = fit(earlier, later, alignment, dictionary(earlier, later, alignment, targets))
    return Space(earlier.words, (earlier.vectors @ mapping).astype(np.float32)), later


def cosine_distances(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return 1 - np.einsum("ij,ij->i", unit_rows(first), unit_rows(second)).astype(np.float64)
