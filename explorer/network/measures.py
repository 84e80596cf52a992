"""What links can be ranked by. Besides pPMI, the usual collocation measures, on a table of sentences.

Of N sentences, `a` hold one word, `b` the other, and `c` both; chance would give a · b / N.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import xlogy

Measure = Callable[[np.ndarray, np.ndarray, np.ndarray, int], np.ndarray]


def log_dice(c: np.ndarray, a: np.ndarray, b: np.ndarray, n: int) -> np.ndarray:
    """Rychlý 2008."""
    return 14 + np.log2(2 * c / (a + b))


def log_likelihood(c: np.ndarray, a: np.ndarray, b: np.ndarray, n: int) -> np.ndarray:
    """Dunning's G², negative for a pair that is rarer than chance."""
    cells = sum(xlogy(count, count) for count in (c, a - c, b - c, n - a - b + c))
    margins = sum(xlogy(count, count) for count in (a, n - a, b, n - b))
    return 2 * (cells - margins + xlogy(n, n)) * np.sign(c * n - a * b)


def normalised_pmi(c: np.ndarray, a: np.ndarray, b: np.ndarray, n: int) -> np.ndarray:
    """Bouma 2009."""
    return np.log(c * n / (a * b)) / -np.log(c / n)


def t_score(c: np.ndarray, a: np.ndarray, b: np.ndarray, n: int) -> np.ndarray:
    return (c - a * b / n) / np.sqrt(c)


FORMULAS: dict[str, Measure] = {
    "logdice": log_dice,
    "llr": log_likelihood,
    "npmi": normalised_pmi,
    "tscore": t_score,
}
