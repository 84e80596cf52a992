"""From scores to changed or unchanged. Scores are distances, so a changed word is above the cut-off."""

import numpy as np

#: A word passes the test if chance would give its difference less often than this. It is fixed, so that a word's
#: verdict does not depend on which others were asked about, and small, since a ranking tests thousands.
LEVEL = 2e-4
#: In much text nearly every word differs a little. A change exceeds the ordinary word's by this much.
MARGIN = 0.03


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
    """Benjamini and Hochberg's adjustment. NaN stays NaN."""
    q, tested = p.copy(), ~np.isnan(p)
    if np.count_nonzero(tested) > 1:  # One p-value needs no adjusting, and scipy.stats is slow to import.
        from scipy.stats import false_discovery_control

        q[tested] = false_discovery_control(p[tested])
    return q
