"""Fruchterman and Reingold's layout. It equals that of networkx, which is ten times slower on a large network."""

from functools import partial

import numpy as np
from scipy import sparse

from explorer.corpus.arrays import batches
from explorer.corpus.parallel import ordered_map

_NEAREST = 0.01
_BLOCK_CELLS = 100_000


def relaxed(
    start: np.ndarray, springs: sparse.coo_array, fixed: np.ndarray, spacing: float, steps: int
) -> np.ndarray:
    """All points push each other by spacing²/d, and a spring pulls by its weight times d²/spacing."""
    points, blocks = start.copy(), batches(np.full(len(start), len(start)), _BLOCK_CELLS)
    hottest = np.ptp(start, axis=0).max() / 10
    for step in range(steps):
        forces = spacing**2 * np.vstack(list(ordered_map(partial(_pushes, points), blocks)))
        spans = points[springs.col] - points[springs.row]
        np.add.at(forces, springs.row, spans * (springs.data * _lengths(spans) / spacing)[:, None])
        moves = forces * (hottest * (1 - step / (steps + 1)) / _lengths(forces))[:, None]
        points[~fixed] += moves[~fixed]
    return points


def _lengths(vectors: np.ndarray) -> np.ndarray:
    return np.maximum(np.hypot(*vectors.T), _NEAREST)


def _pushes(points: np.ndarray, rows: slice) -> np.ndarray:
    across, down = (axis[rows, None] - axis for axis in points.T.copy())
    weights = 1 / np.maximum(across * across + down * down, _NEAREST**2)
    return np.column_stack([np.einsum("ij,ij->i", weights, axis) for axis in (across, down)])
