"""Fruchterman and Reingold's layout. networkx has it too, but takes minutes on a large network."""

from functools import partial

import numpy as np
from scipy import sparse

from explorer.corpus.arrays import batches
from explorer.corpus.parallel import ordered_map

_NEAREST = 0.01
_BLOCK_CELLS = 100_000
#: In a larger network, each step takes the pushes of another share of the points, and scales them up.
_MOST_PUSHES = 4_000_000


def relaxed(
    start: np.ndarray, springs: sparse.coo_array, fixed: np.ndarray, spacing: float, steps: int
) -> np.ndarray:
    """All points push each other by spacing²/d, and a spring pulls by its weight times d²/spacing."""
    points, shares = start.copy(), min(-(-(len(start) ** 2) // _MOST_PUSHES), len(start))
    blocks = batches(np.full(len(start), len(start) / shares), _BLOCK_CELLS)
    hottest = np.ptp(start, axis=0).max() / 10
    for step in range(steps):
        pushes = ordered_map(partial(_pushes, points, points[step % shares :: shares].T.copy()), blocks)
        forces = shares * spacing**2 * np.vstack(list(pushes))
        spans = points[springs.col] - points[springs.row]
        np.add.at(forces, springs.row, spans * (springs.data * _lengths(spans) / spacing)[:, None])
        moves = forces * (hottest * (1 - step / (steps + 1)) / _lengths(forces))[:, None]
        points[~fixed] += moves[~fixed]
    return points


def _lengths(vectors: np.ndarray) -> np.ndarray:
    return np.maximum(np.hypot(*vectors.T), _NEAREST)


def _pushes(points: np.ndarray, pushing: np.ndarray, rows: slice) -> np.ndarray:
    across, down = (points[rows, axis, None] - pushing[axis] for axis in (0, 1))
    weights = 1 / np.maximum(across * across + down * down, _NEAREST**2)
    return np.column_stack([np.einsum("ij,ij->i", weights, axis) for axis in (across, down)])
