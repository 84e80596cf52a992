"""From scores to changed or unchanged. Scores are distances, so a changed word is above the cut-off."""

import numpy as np
import polars as pl

#: The level of the test for a word with this many sentences in each period, or more.
LEVEL = 5e-4
AMPLE_SENTENCES = 120
#: In much text nearly every word differs a little, so a change must exceed the ordinary word's.
TIMES_ORDINARY = 1.75
MARGIN = 0.03
#: A word that has not changed keeps this much of its score, so that it does not lead a ranking.
UNCHANGED_SHARE = 0.75


def passes(p: np.ndarray, sentences: np.ndarray) -> np.ndarray:
    """Whether chance is ruled out. This does not depend on which other words were asked about.

    A ranking tests thousands of words, most of them rare. Those get less of the allowance for error, since a test
    has little power there anyway (Genovese, Roeder and Wasserman 2006).
    """
    return p <= LEVEL * np.minimum(sentences / AMPLE_SENTENCES, 1) ** 2


def least_distance(ordinary: float) -> float:
    return round(TIMES_ORDINARY * ordinary + MARGIN, 2)


def has_changed(figures: pl.DataFrame, sentences: np.ndarray, cut: float) -> np.ndarray:
    """The test rule."""
    return passes(figures["p"].to_numpy(), sentences) & (figures["estimate"].to_numpy() > cut)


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
    # SciPy has this, but takes longer to import than the demo does to rank.
    q, falling = p.copy(), np.argsort(p)[: np.count_nonzero(~np.isnan(p))][::-1]
    q[falling] = np.minimum.accumulate(p[falling] * len(falling) / np.arange(len(falling), 0, -1))
    return q
