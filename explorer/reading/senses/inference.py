"""Shares from a model's predictions, corrected by a tagged random sample: prediction-powered inference.

The method is that of Angelopoulos and others (2023), with their weight for the model, and with errors by document.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

#: Added to the sum of squared errors, since a small sample that shows none does not prove that there are none.
_UNSEEN = 0.3


@dataclass(frozen=True)
class Estimate:
    """A value for each sense."""

    share: np.ndarray
    low: np.ndarray
    high: np.ndarray
    #: How many more tags would halve the widest interval, or None if all the period's uses would not.
    more: int | None


def estimate(predicted: np.ndarray, truth: np.ndarray, sources: np.ndarray, population: int) -> Estimate:
    """`predicted` has a row for each of some random uses, of `population` in all, and `truth` for the first of those.

    A row has a share for each sense. The interval is for the language that the `sources` are drawn from.
    """
    size, count = len(predicted), len(truth)
    guessed = predicted[:count] - predicted[:count].mean(axis=0)
    # A useless model gets no weight, which leaves the sample alone.
    weight = np.clip((guessed * truth).sum() / max(np.square(guessed).sum(), 1e-9), 0, 1)
    errors = truth - truth.mean(axis=0) - weight * guessed
    share = np.clip(
        truth.mean(axis=0) + weight * (predicted.mean(axis=0) - predicted[:count].mean(axis=0)), 0, 1
    )
    pulls = weight * (predicted - predicted.mean(axis=0)) / size
    pulls[:count] += errors / count
    _, owners = np.unique(sources, return_inverse=True)
    totals = np.array([np.bincount(owners, column) for column in pulls.T])
    freedom = max(len(np.unique(owners[:count])) - 1, 1)
    variance = np.square(totals).sum(axis=1) * (1 + 1 / freedom) + _UNSEEN / count**2

    # Wilson's interval, for the number of independent uses that the variance is worth.
    shrunk = (share * count + 0.5) / (count + 1)
    worth, t = np.minimum(shrunk * (1 - shrunk) / variance, size), stdtrit(freedom, 0.975)
    middle = (share + t**2 / (2 * worth)) / (1 + t**2 / worth)
    half = t * np.sqrt(share * (1 - share) / worth + (t / (2 * worth)) ** 2) / (1 + t**2 / worth)

    widest, counts = int(half.argmax()), np.arange(count, population + 1)
    by_tags = np.square(errors[:, widest]).mean() * np.maximum(1 / counts - 1 / size, 0) + _UNSEEN / counts**2
    by_texts = max(variance[widest] - by_tags[0], 0) * np.minimum(size / counts, 1)
    enough = np.flatnonzero(by_tags + by_texts <= variance[widest] / 4)
    return Estimate(
        share,
        np.clip(middle - half, 0, share),
        np.clip(middle + half, share, 1),
        int(enough[0]) if len(enough) else None,
    )
