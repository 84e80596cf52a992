"""How unlike two periods' uses are, with a jackknife standard error, for many words at once.

Let A and B be the mean similarity of two uses from the earlier and from the later period, and C that of one
use from each. The estimate is (max(A, B) − C) / (max(A, B) + floor). If a share s of one period's uses are in
a new, unrelated sense, it is about s. Pairs from one source are left out of A and B, so that neither
the number of uses nor a single talkative document moves it.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from explorer.change.attestation import run_starts

#: Keeps words that go with anything, whose uses are barely alike to begin with, from scoring on noise.
FLOOR = 0.005


@dataclass(frozen=True)
class Sample:
    """One period's uses of a batch of words, summed by source (a document, passage or sentence).

    Row i of `sums` is `weights[i]` times the mean use in a source, and belongs to word `owners[i]`.
    """

    sums: np.ndarray
    weights: np.ndarray
    owners: np.ndarray


@dataclass(frozen=True)
class Contrast:
    estimate: np.ndarray
    error: np.ndarray
    #: Degrees of freedom: the effective number of sources in the thinner period, less one.
    freedom: np.ndarray


def sum_rows(rows: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """The sum of the rows in each group. Several times quicker than `np.add.reduceat`."""
    return (
        sparse.csc_array(
            (np.ones(len(rows), rows.dtype), groups, np.arange(len(rows) + 1)), (count, len(rows))
        )
        @ rows
    )


def summed_by_source(
    vectors: np.ndarray, owners: np.ndarray, sources: np.ndarray
) -> tuple[Sample, np.ndarray]:
    """A sample from uses in which those of one word and source stand together, and a mark on the first of each."""
    first = run_starts(owners, sources)
    if first.all():
        return Sample(vectors, np.ones(len(first)), owners), first
    numbers = np.cumsum(first) - 1
    # A source with n uses weighs √n: more than one with a single use, far less than n of them.
    weights = np.sqrt(np.bincount(numbers))
    sums = sum_rows(vectors, numbers, len(weights))
    sums /= weights.astype(np.float32)[:, None]
    return Sample(sums, weights, owners[first]), first


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("ij,ij->i", first, second).astype(np.float64)


class _Period:
    def __init__(self, sample: Sample, words: int) -> None:
        self.sample, self.words = sample, words
        self.total = sum_rows(sample.sums, sample.owners, words)
        self.squares = _dots(sample.sums, sample.sums)
        self.weight, self.weight_squares = self.by_word(sample.weights), self.by_word(sample.weights**2)
        self.products = _dots(self.total, self.total) - self.by_word(self.squares)
        self.pairs = self.weight**2 - self.weight_squares
        self.within = self.products / self.pairs

    def by_word(self, values: np.ndarray) -> np.ndarray:
        return np.bincount(self.sample.owners, values, minlength=self.words)

    def without_each(self, other: "_Period") -> tuple[np.ndarray, np.ndarray]:
        """The similarity within this period, and across to the other, with each source left out in turn."""
        sums, weights, owners = self.sample.sums, self.sample.weights, self.sample.owners
        rest = self.weight[owners] - weights
        products = self.products[owners] - 2 * (_dots(sums, self.total[owners]) - self.squares)
        across = _dots(self.total, other.total)[owners] - _dots(sums, other.total[owners])
        return products / (self.pairs[owners] - 2 * weights * rest), across / (rest * other.weight[owners])


def _distance(within: np.ndarray, across: np.ndarray) -> np.ndarray:
    return (within - across) / (np.maximum(within, 0) + FLOOR)


def contrast(earlier: Sample, later: Sample, words: int) -> Contrast:
    """Words with under three sources in a period get NaN or an infinite error."""
    with np.errstate(divide="ignore", invalid="ignore"):
        first, second = _Period(earlier, words), _Period(later, words)
        across = _dots(first.total, second.total) / (first.weight * second.weight)
        tighter = np.maximum(first.within, second.within)
        variance = np.zeros(words)
        for period, other in ((first, second), (second, first)):
            owners = period.sample.owners
            within, crossing = period.without_each(other)
            # Which period is the tighter is held fixed, since a jackknife fails at the kink of a maximum.
            replicates = _distance(
                np.where((period.within == tighter)[owners], within, tighter[owners]), crossing
            )
            sources = period.by_word(np.ones(len(owners)))
            deviations = replicates - (period.by_word(replicates) / sources)[owners]
            variance += period.by_word(deviations**2) * (sources - 1) / sources
        sources = np.minimum(*(period.weight**2 / period.weight_squares for period in (first, second)))
    return Contrast(_distance(tighter, across), np.sqrt(variance), sources - 1)
