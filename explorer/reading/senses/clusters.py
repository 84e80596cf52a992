"""Senses to begin with: clusters of a word's uses, as many as stand apart."""

import numpy as np

from explorer.change.uses.coordinates import unit_rows
from explorer.reading.settings import MOST_SENSES

#: A cluster needs this many uses, and this share of them.
_FEWEST, _LEAST_SHARE = 4, 0.025


def standing_apart(points: np.ndarray, distance: float) -> np.ndarray:
    """Each point's cluster, by average linkage up to a cosine `distance`. Those of a small one join the nearest."""
    from scipy.cluster.hierarchy import (
        fcluster,
        linkage,
    )  # Slow to import, and a notebook imports this module.

    if len(points) < 2 * _FEWEST:
        return np.zeros(len(points), np.int64)
    apart = np.maximum(1 - points @ points.T, 0)[np.triu_indices(len(points), 1)]
    numbers = fcluster(linkage(apart, "average"), distance, "distance") - 1
    sizes = np.bincount(numbers)
    large = np.argsort(-sizes, kind="stable")[:MOST_SENSES]
    large = large[sizes[large] >= min(max(_FEWEST, _LEAST_SHARE * len(points)), sizes.max())]
    return _by_size(nearest_of(points, numbers, large))


def exactly(points: np.ndarray, count: int) -> np.ndarray:
    """`count` clusters by Ward's method, or as many as the points allow."""
    from scipy.cluster.hierarchy import fcluster, ward

    if (count := min(count, len(points) // _FEWEST)) < 2:
        return np.zeros(len(points), np.int64)
    apart = np.sqrt(np.maximum(2 - 2 * points @ points.T, 0))[np.triu_indices(len(points), 1)]
    numbers = fcluster(ward(apart), count, "maxclust") - 1
    return _by_size(nearest_of(points, numbers, np.unique(numbers)))


def nearest_of(points: np.ndarray, numbers: np.ndarray, clusters: np.ndarray) -> np.ndarray:
    """For each point, the one of `clusters` whose centre is nearest."""
    centres = unit_rows((numbers == clusters[:, None]).astype(np.float32) @ points)
    return clusters[(points @ centres.T).argmax(axis=1)]


def _by_size(numbers: np.ndarray) -> np.ndarray:
    return np.argsort(np.argsort(-np.bincount(numbers), kind="stable"))[numbers]
