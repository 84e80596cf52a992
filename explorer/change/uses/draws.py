"""Which uses the encoder reads. Each word's draw is its own, whichever other words are asked about."""

from collections.abc import Sequence

import numpy as np

from explorer.corpus.arrays import batches
from explorer.corpus.cache import Arrays, remembered, stored
from explorer.corpus.comparison import FEW_SENTENCES
from explorer.corpus.periods import Period
from explorer.corpus.queries.matching import Run
from explorer.corpus.sources import counted_in
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target

#: The words of a corpus share this many uses, within the bounds on each word's.
ALL_USES = 600_000
FEWEST_USES, MOST_USES = 56, 256
_OWNER, _STRATUM, _RANK = 44, 32, (1 << 32) - 1


def is_rankable(corpus: Corpus) -> np.ndarray:
    """The stop list plays no part, so that a new one leaves a reading good."""
    return (corpus.vocabulary.counts >= 2 * FEW_SENTENCES) & ~corpus.vocabulary.is_name


@remembered
def uses_a_word(corpus: Corpus) -> int:
    return int(np.clip(ALL_USES // max(is_rankable(corpus).sum(), 1), FEWEST_USES, MOST_USES))


def _queue(corpus: Corpus) -> Arrays:
    """One random order of the sentences for all words, so that their draws overlap and one pass serves several.

    A sentence tends to come early if many words would want it for its length.
    """

    def compute() -> Arrays:
        wanted = is_rankable(corpus) * np.minimum(uses_a_word(corpus) / corpus.vocabulary.counts, 1)
        runs = (Run.of(corpus, some) for some in corpus.tokens.runs(np.arange(len(corpus.tokens))))
        costs = np.concatenate(
            [
                (np.diff(run.starts) + 2) / (np.add.reduceat(wanted[run.words], run.starts[:-1]) + 0.01)
                for run in runs
            ]
        )
        order = np.argsort(costs * np.random.default_rng(0).random(len(costs))).astype(np.int32)
        return {"order": order, "ranks": np.argsort(order).astype(np.int32)}

    return stored(corpus, "queue-1", compute)


@remembered
def _strata(corpus: Corpus, periods: tuple[Period, ...]) -> np.ndarray:
    """For each sentence, the one of `periods` in which it counts, from 1; or 0."""
    numbers = np.zeros(len(corpus.tokens), np.uint8)
    for number, period in enumerate(periods, 1):
        numbers[counted_in(corpus, period)] = number
    return numbers


def _places(groups: np.ndarray) -> np.ndarray:
    """Each item's place among its equals, in a sorted array."""
    starts = np.flatnonzero(np.diff(groups, prepend=-1))
    return np.arange(len(groups)) - np.repeat(starts, np.diff(starts, append=len(groups)))


def drawn(corpus: Corpus, targets: Sequence[Target], periods: tuple[Period, ...], most: int) -> np.ndarray:
    """Up to `most` sentences for each target, from each of `periods` in turn. A row is target << 32 | sentence."""
    queue, strata, found = _queue(corpus.whole), _strata(corpus, periods), [np.empty(0, np.int64)]
    lists = [target.sentences(corpus) for target in targets]
    lengths = np.array([len(each) for each in lists], np.int64)
    for batch in batches(lengths + 10):
        sentences = np.concatenate(lists[batch])
        owners, own = np.repeat(np.arange(len(lists[batch])), lengths[batch]), strata.take(sentences)
        keys = np.sort(
            (owners << _OWNER | own.astype(np.int64) << _STRATUM | queue["ranks"].take(sentences))[own > 0]
        )
        turns = _places(keys >> _STRATUM)
        keys = np.sort((keys >> _OWNER << _OWNER | turns << _STRATUM | keys & _RANK)[turns < most])
        keys = keys[_places(keys >> _OWNER) < most]
        found.append(((keys >> _OWNER) + batch.start) << 32 | queue["order"][keys & _RANK])
    return np.sort(np.concatenate(found))


def drawn_from(
    corpus: Corpus, targets: Sequence[Target], periods: Sequence[Period], strata: tuple[Period, ...]
) -> list[np.ndarray]:
    """Each period's part of a draw from `strata`, with more for any target that this leaves short."""
    keys, parts = drawn(corpus, targets, strata, uses_a_word(corpus)), []
    for period in periods:
        own = keys[counted_in(corpus, period)[keys & _RANK]]
        short = np.flatnonzero(np.bincount(own >> 32, minlength=len(targets)) < FEW_SENTENCES)
        more = drawn(corpus, [targets[number] for number in short.tolist()], (period,), FEW_SENTENCES)
        parts.append(np.union1d(own, short[more >> 32] << 32 | more & _RANK))
    return parts
