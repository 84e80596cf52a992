"""From scores to changed or unchanged. Scores are distances, so a changed word is above the cut-off."""

import numpy as np

#: The share of words called changed that may be chance.
FALSE_DISCOVERY_RATE = 0.05
#: Nearly every word differs a little. A change is one that about a third of a period's uses take part in.
LEAST_EFFECT = 1 / 3


def mean_cut(scores: np.ndarray) -> float:
    # Rounding can put the mean of equal scores just below them.
    return float(max(scores.mean(), scores.min()))


def gap_cut(scores: np.ndarray) -> float:
    """The middle of the widest gap between neighbouring scores."""
    ordered = np.sort(scores)
    if len(ordered) < 2:
        return float(ordered[0])
    below = np.argmax(np.diff(ordered))
    return float(ordered[below : below + 2].mean())


def q_values(p: np.ndarray) -> np.ndarray:
    """Benjamini and Hochberg's adjustment. NaN stays NaN. SciPy's takes longer to import than a ranking does."""
    q, order = p.copy(), np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    scaled = p[order] * len(order) / np.arange(1, len(order) + 1)
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return q
