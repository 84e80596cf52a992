"""How unlike two periods' uses are, and how sure that is, for many words at once.

The estimate is 1 − cos between the two mean uses, as they would be with unlimited text. A mean from a sample is
longer than the true one by its own variance, so that is taken off. The variance is measured between sources, and
moderated by what other words show, as limma does for genes (Smyth 2004). So it serves for any number of sources.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse, special

from explorer.change.uses.counts import TOPIC

#: A word's sources are dealt into up to this many lots, between which the variance is measured.
LOTS = 60
HEAVIEST = 10
#: The score rests on the plain 1 − cos that this many uses a period would give.
USES_COMPARED = 50
#: What other words show counts for as much as this many more sources.
PRIOR_SOURCES = 2
# Each dimension of the variance adds to its degrees of freedom, but less than an independent one would.
_DEPENDENCE = 0.75
# What shortens one period's means shortens some more than others, by about this share of the whole effect.
_SLACK = 1.5


def _dots(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return np.einsum("...i,...i->...", first, second).astype(np.float64)


def source_weights(uses: np.ndarray) -> np.ndarray:
    """A source weighs more with each use, but never as much as `HEAVIEST` sources with one."""
    return HEAVIEST * uses / (HEAVIEST - 1 + uses)


@dataclass(frozen=True)
class Spread:
    """What holds for words in general."""

    #: The share of a use's variance that it has in common with others of its source.
    kinship: float = 0
    #: The share of the variance that lies along any one direction.
    narrowness: float = 1
    #: How much longer the later mean is than the earlier. Poor scans shorten all of a period's.
    scale: float = 1


@dataclass(frozen=True)
class Sample:
    """One period's uses of some words."""

    #: For each word and lot: the weighted sum of its sources' mean uses, and the sum of their weights.
    sums: np.ndarray
    weights: np.ndarray
    #: For each word: the sums of the squared weights of its uses, and of its sources.
    use_squares: np.ndarray
    source_squares: np.ndarray
    #: For each word: the variance of its uses, and the mean and variance of their topics alone.
    variance: np.ndarray
    topic_mean: np.ndarray
    topic_variance: np.ndarray

    @classmethod
    def of(
        cls, vectors: np.ndarray, owners: np.ndarray, sources: np.ndarray, words: int, topic: slice = TOPIC
    ) -> "Sample":
        """From each use's vector, word and source. `topic` is the dimensions that the score rests on."""
        pairs, numbers, sizes = np.unique(owners << 32 | sources, return_inverse=True, return_counts=True)
        shares, held = (source_weights(sizes) / sizes)[numbers], np.bincount(pairs >> 32, minlength=words)
        width = min(held.max(initial=1), LOTS)
        lots = owners * width + (numbers - (np.cumsum(held) - held)[owners]) % width
        dealing = sparse.csc_array(
            (shares.astype(vectors.dtype), lots, np.arange(len(lots) + 1)), (words * width, len(lots))
        )
        sums = (dealing @ vectors).reshape(words, width, vectors.shape[1])
        weights = np.bincount(lots, shares, words * width).reshape(words, width)
        uses, total, whole = np.bincount(owners, minlength=words), weights.sum(axis=1), sums.sum(axis=1)

        def variance(part: slice) -> np.ndarray:
            squares = np.bincount(owners, shares * _dots(vectors[:, part], vectors[:, part]), words)
            with np.errstate(divide="ignore", invalid="ignore"):
                spread = (
                    (squares / total - _dots(whole[:, part], whole[:, part]) / total**2) * uses / (uses - 1)
                )
            return np.where(uses > 1, spread, np.nan)

        squares = (np.bincount(owners, shares**2 * each, words) for each in (1, sizes[numbers]))
        mean = whole[:, topic] / np.maximum(total, 1e-9)[:, None]
        return cls(sums, weights, next(squares), next(squares), variance(slice(None)), mean, variance(topic))

    def repeated(self, times: int) -> "Sample":
        return Sample(*(np.repeat(each, times, axis=0) for each in vars(self).values()))


class _Period:
    def __init__(self, sample: Sample) -> None:
        self.sample, self.total = sample, sample.weights.sum(axis=1)
        self.mean = sample.sums.sum(axis=1) / self.total[:, None].astype(sample.sums.dtype)
        self.length = _dots(self.mean, self.mean)
        squares, lots = (sample.weights**2).sum(axis=1), _dots(sample.sums, sample.sums).sum(axis=1)
        self.freedom = np.maximum(self.total**2 / squares - 1, 0).round(9)
        # The mean's variance as its lots show it: its squared length, less the likeness of different lots.
        likeness = (self.length * self.total**2 - lots) / (self.total**2 - squares)
        self.observed = np.where(self.freedom > 0, np.maximum(self.length - likeness, 0), 0)
        self._residual = (
            lots - 2 * (sample.weights * self._along(self.mean)).sum(axis=1) + squares * self.length
        )

    def _along(self, direction: np.ndarray) -> np.ndarray:
        return _dots(self.sample.sums, direction[:, None].astype(self.sample.sums.dtype))

    def share(self, kinship: float) -> np.ndarray:
        """The mean's variance as a share of one use's, from the number of uses and sources alone."""
        return (
            kinship * self.sample.source_squares + (1 - kinship) * self.sample.use_squares
        ) / self.total**2

    def moderated(self, observed: np.ndarray, prior: np.ndarray | float) -> np.ndarray:
        return (self.freedom * observed + PRIOR_SOURCES * prior) / (self.freedom + PRIOR_SOURCES)

    def narrowness(self, direction: np.ndarray) -> np.ndarray:
        """The share of the variance between lots that lies along `direction`."""
        along = self._along(direction) - self.sample.weights * _dots(self.mean, direction)[:, None]
        share = (along**2).sum(axis=1) / (self._residual * _dots(direction, direction))
        return np.clip(np.nan_to_num(share), 0, 1)


@np.errstate(divide="ignore", invalid="ignore")
def spread_of(earlier: Sample, later: Sample) -> Spread:
    """From the samples of many words."""
    first, second = periods = _Period(earlier), _Period(later)
    excess, room, narrowness, weight = np.hstack(
        [
            np.nan_to_num(
                each.freedom
                * [
                    each.observed / each.sample.variance / each.share(0) - 1,
                    each.share(1) / each.share(0) - 1,
                    each.narrowness(second.mean - first.mean),
                    np.ones(len(each.total)),
                ],
                posinf=0,
            )
            for each in periods
        ]
    ).sum(axis=1)
    kinship = float(np.clip(excess / room, 0, 1)) if room > 0 else 0
    lengths = [
        max(np.nansum(each.length - each.sample.variance * each.share(kinship)), 1e-9) for each in periods
    ]
    return Spread(
        kinship, float(narrowness / weight) if narrowness > 0 else 1, float(np.sqrt(lengths[1] / lengths[0]))
    )


@dataclass(frozen=True)
class Contrast:
    score: np.ndarray
    estimate: np.ndarray
    #: The estimate's 95% interval.
    low: np.ndarray
    high: np.ndarray
    #: The chance of so large a difference if there is none.
    p: np.ndarray
    #: 1 less the mean product of an earlier use and a later one.
    apart: np.ndarray
    #: The share of the longer mean that the other lacks. It also grows when a word narrows or widens.
    unshared: np.ndarray


class _Pair:
    """Arrays have a row for each period."""

    def __init__(self, earlier: Sample, later: Sample, spread: Spread) -> None:
        self.periods, self.spread = (_Period(earlier), _Period(later)), spread
        noise = [
            each.moderated(each.observed, each.sample.variance * each.share(spread.kinship))
            for each in self.periods
        ]
        #: The variance of each mean, its degrees of freedom, and the squared length that the mean has without it.
        self.noise = np.maximum(noise, 1e-9)
        self.freedom = np.array([each.freedom + PRIOR_SOURCES for each in self.periods])
        self.lengths = np.array([each.length for each in self.periods]) - self.noise

    def narrowness(self, *directions: np.ndarray) -> np.ndarray:
        pairs = zip(self.periods, directions, strict=True)
        return np.array(
            [each.moderated(each.narrowness(along), self.spread.narrowness) for each, along in pairs]
        )

    def welch(self, variances: np.ndarray) -> np.ndarray:
        """The degrees of freedom of the sum."""
        return variances.sum(axis=0) ** 2 / (variances**2 / self.freedom).sum(axis=0)

    def p(self) -> np.ndarray:
        """Fisher's combination of two tests: the means lie apart, and one is longer, as a narrow sense's is."""
        first, second = self.periods[0].mean * self.spread.scale, self.periods[1].mean
        scales = np.array([[self.spread.scale**2], [1]])
        noise, apart, along = self.noise * scales, second - first, second + first
        narrow = (noise * self.narrowness(apart, apart)).sum(axis=0) / noise.sum(axis=0)
        moved = special.fdtrc(
            1 / narrow, self.welch(noise) / narrow**_DEPENDENCE, _dots(apart, apart) / noise.sum(axis=0)
        )
        variances = np.maximum(noise * self.narrowness(along, along) * _dots(along, along), 1e-18)
        gap = np.abs(np.diff(self.lengths * scales, axis=0)[0])
        slack = _SLACK * np.log(self.spread.scale) * (self.lengths * scales).mean(axis=0)
        stretched = 2 * special.stdtr(self.welch(variances), -gap / np.sqrt(variances.sum(axis=0) + slack**2))
        return special.chdtrc(4, -2 * np.log(moved * stretched))

    def estimate(self) -> tuple[np.ndarray, np.ndarray]:
        """With the margin of its interval, by the delta method."""
        # A mean that is lost in its own noise has no direction to speak of.
        lengths = np.maximum(self.lengths, self.noise * np.sqrt(2 * self.spread.narrowness))
        first, second = (
            each.mean / np.sqrt(own)[:, None] for each, own in zip(self.periods, lengths, strict=True)
        )
        cosine = _dots(first, second)
        held = np.clip(cosine, 0, 1)[:, None]
        slopes = second - held * first, first - held * second
        variances = self.noise / lengths * self.narrowness(*slopes) * [_dots(each, each) for each in slopes]
        margin = special.stdtrit(self.welch(variances), 0.975) * np.sqrt(variances.sum(axis=0))
        return 1 - cosine, np.nan_to_num(margin)

    def topic_distance(self) -> np.ndarray:
        """People rate a word as more changed when its uses are more varied, as a small sample's cosine does."""
        lengths = []
        for each in self.periods:
            mean, variance = each.sample.topic_mean, each.sample.topic_variance
            true = _dots(mean, mean) - variance * each.share(self.spread.kinship)
            lengths.append(np.maximum(np.maximum(true, 0) + variance / USES_COMPARED, 1e-9))
        cosine = _dots(*(each.sample.topic_mean for each in self.periods)) / np.sqrt(lengths[0] * lengths[1])
        return np.clip(1 - cosine, 0, 2)


@np.errstate(divide="ignore", invalid="ignore")
def contrast(earlier: Sample, later: Sample, spread: Spread) -> Contrast:
    """Words with under two uses in a period get NaN."""
    pair = _Pair(earlier, later, spread)
    p, (estimate, margin) = pair.p(), pair.estimate()
    low, estimate, high = np.clip([estimate - margin, estimate, estimate + margin], 0, 1)
    shared = _dots(*(each.mean for each in pair.periods))
    longer = pair.lengths.max(axis=0)
    return Contrast(
        pair.topic_distance(), estimate, low, high, p, 1 - shared, np.clip(1 - shared / longer, 0, 1)
    )
