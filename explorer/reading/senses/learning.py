"""From seeds and tags to a score for each sense of each use, and which uses are best tagged next."""

import numpy as np

from explorer.reading.senses.clusters import nearest_of
from explorer.reading.senses.space import Pool

#: How far the seeds are trusted, where a tag is 1; and the noise in a tag, beside a use's variance.
_PRIOR, _NOISE = 0.3, 1
#: A use whose two best senses are closer than this is left unsure.
LEAST_MARGIN = 0.036


def scores_of(pool: Pool, seeds: np.ndarray, tags: np.ndarray, senses: int) -> np.ndarray:
    """`seeds` and `tags` have each use's sense, or -1.

    The seeds of a use's neighbours vote, and kernel ridge regression on the tags corrects that vote.
    """
    scores = np.zeros((len(seeds), senses), np.float32)
    if is_seeded := bool((seeds >= 0).any()):
        filled = np.where(seeds >= 0, seeds, nearest_of(pool.smoothed, seeds, np.unique(seeds[seeds >= 0])))
        own = np.eye(senses, dtype=np.float32)[filled]
        scores = _PRIOR * (own + 2 * own[pool.nearest].mean(axis=1)) / 3
    if len(rows := np.flatnonzero(tags >= 0)):
        wanted = np.eye(senses)[tags[rows]]
        errors = wanted - wanted.mean(axis=0) * (1 - _PRIOR * is_seeded) - scores[rows]
        # With no seeds, the tags must also set each sense's level.
        kernel = pool.kernel[:, rows] + (not is_seeded)
        scores = scores + kernel @ np.linalg.solve(kernel[rows] + _NOISE * np.eye(len(rows)), errors)
    # A sense that has neither is not known yet.
    return np.where(np.isin(np.arange(senses), np.append(seeds, tags)), scores, -1)


def margins(scores: np.ndarray) -> np.ndarray:
    if scores.shape[1] < 2:
        return np.ones(len(scores))
    second, best = np.partition(scores, -2, axis=1)[:, -2:].T
    return best - second


def carried_over(rough: np.ndarray, places: np.ndarray, scores: np.ndarray) -> np.ndarray:
    """Scores for all uses, by a linear map from their `rough` vectors that fits the pool's best guesses."""
    own, wanted = rough[places], np.eye(scores.shape[1], dtype=np.float32)[scores.argmax(axis=1)]
    mean, usual = own.mean(axis=0), wanted.mean(axis=0)
    own = own - mean
    weights = np.linalg.solve(own.T @ own + np.eye(len(mean), dtype=np.float32), own.T @ (wanted - usual))
    return _PRIOR * (rough @ weights + (usual - mean @ weights))


def most_informative(pool: Pool, scores: np.ndarray, tagged: np.ndarray, count: int) -> list[int]:
    """Each is the use whose tag would most settle the doubtful ones, given the tags and those before it."""
    rows, unknown = np.flatnonzero(tagged), pool.kernel
    if len(rows):
        unknown = unknown - unknown[:, rows] @ np.linalg.solve(
            unknown[np.ix_(rows, rows)] + _NOISE * np.eye(len(rows)), unknown[rows]
        ).astype(np.float32)
    doubt, taken, chosen = np.exp(-4 * margins(scores)).astype(np.float32), tagged.copy(), []
    for _ in range(min(count, int((~taken).sum()))):
        variances = unknown.diagonal() + _NOISE
        gains = np.where(taken, -1, doubt * (np.square(unknown) @ doubt) / variances)
        chosen.append(row := int(gains.argmax()))
        unknown, taken[row] = unknown - np.outer(unknown[row], unknown[row] / variances[row]), True
    return chosen
