"""Distances between pairs of nodes in a network whose weights are conductances. Unconnected pairs get NaN."""

import numpy as np
from scipy import sparse

from explorer.corpus.parallel import WORKERS, ordered_map

_TOLERANCE = 1e-15
_PAIRS_AT_ONCE = 32


def resistance_distances(network: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    """R(a,b) = (eₐ − e_b)ᵀ L⁺ (eₐ − e_b), for the Laplacian L (Klein and Randić 1993)."""
    _, components = sparse.csgraph.connected_components(network, connection="strong")  # Spares a transpose.
    connected = np.flatnonzero(components[pairs[:, 0]] == components[pairs[:, 1]])
    distances = np.full(len(pairs), np.nan)
    if len(connected):
        nodes = np.flatnonzero(np.isin(components, components[pairs[connected, 0]]))
        part = network[nodes][:, nodes]
        # Scaling by degree is Jacobi's preconditioner, applied once: L becomes I − N.
        scale = 1 / np.sqrt(part.sum(axis=1))
        part.data *= np.repeat(scale, np.diff(part.indptr)) * scale[part.indices]
        ends = np.searchsorted(nodes, pairs[connected])
        jobs = np.array_split(ends, min(len(ends), max(WORKERS, len(ends) // _PAIRS_AT_ONCE)))
        distances[connected] = np.concatenate(list(ordered_map(lambda job: _solve(part, scale, job), jobs)))
    return distances


def _solve(normalised: sparse.csr_array, scale: np.ndarray, pairs: np.ndarray) -> np.ndarray:
    """Conjugate gradients on all pairs at once, which SciPy's `cg` does not offer.

    Only bᵀx is wanted, and each step adds step · |residual|² to it, so x itself is never formed.
    """
    columns = np.arange(len(pairs))
    residual = np.zeros((len(scale), len(pairs)))
    residual[pairs[:, 0], columns] = scale[pairs[:, 0]]
    residual[pairs[:, 1], columns] = -scale[pairs[:, 1]]
    direction = residual.copy()
    size = np.einsum("ij,ij->j", residual, residual)
    goal, resistance = size * _TOLERANCE, np.zeros(len(pairs))
    while (active := size > goal).any():
        product = normalised @ direction
        np.subtract(direction, product, out=product)
        step = np.divide(size, np.einsum("ij,ij->j", direction, product), np.zeros_like(size), where=active)
        resistance += step * size
        product *= step
        residual -= product
        previous, size = size, np.einsum("ij,ij->j", residual, residual)
        direction *= np.divide(size, previous, np.zeros_like(size), where=active)
        direction += residual
    return resistance


def degree_parts(network: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    """1/deg(a) + 1/deg(b), which is nearly all of the resistance distance in a dense network."""
    degrees = network.sum(axis=1)[pairs]
    return (1 / np.where(degrees > 0, degrees, np.nan)).sum(axis=1)


def path_distances(network: sparse.csr_array, pairs: np.ndarray) -> np.ndarray:
    """The shortest path, where a link is as long as the inverse of its weight."""
    lengths = sparse.csr_array((1 / network.data, network.indices, network.indptr), network.shape)
    distances = np.array(
        [sparse.csgraph.dijkstra(lengths, indices=first)[second] for first, second in pairs.tolist()]
    )
    return np.where(np.isfinite(distances), distances, np.nan)
