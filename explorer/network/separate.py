"""The network of a period or a subcorpus, with every count taken from its own sentences."""

from collections.abc import Sequence
from functools import reduce
from operator import iadd

import numpy as np
from scipy import sparse

from explorer.corpus.arrays import starts_of
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import When
from explorer.corpus.parallel import ordered_map
from explorer.corpus.periods import Period, timeline
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, resolve
from explorer.network.association import Associations, Margins, pooled_margins


class PeriodAssociations(Associations):
    def __init__(
        self,
        corpus: Corpus,
        targets: Sequence[Target],
        periods: Sequence[Period],
        number: int,
        counted: tuple[Period, Margins],
    ) -> None:
        """`counted` is the text that every count is taken from. `number` is that of the first of `periods`."""
        self._period, self._own_margins = counted
        super().__init__(corpus, targets, periods, first_period=number)

    @property
    def _margins(self) -> Margins:
        return self._own_margins

    def sentences_of(self, words: np.ndarray) -> np.ndarray:
        if not self.corpus.filters:
            return super().sentences_of(words)
        return _all_margins(self.corpus, (timeline(self.corpus).everything,))[0].holding[words]

    def _pooled_row(self, word: int) -> tuple[np.ndarray, np.ndarray]:
        counts = self.corpus.context_counts(self._period.select(self.corpus, self.corpus.postings[word]))
        counts[word] = 0
        return np.flatnonzero(counts), counts[counts > 0]

    def pooled_rows(self, words: slice) -> sparse.csr_array:
        corpus, numbers = self.corpus, np.arange(words.start, words.stop)
        own = [
            self._period.select(corpus, corpus.postings[word]) if is_context else np.empty(0, np.int32)
            for word, is_context in enumerate(corpus.vocabulary.is_context[words], words.start)
        ]
        counts = corpus.bags.take(np.concatenate(own)).pooled(
            starts_of(np.array([*map(len, own)])), self.first_target
        )
        counts.data[counts.indices == np.repeat(numbers, np.diff(counts.indptr))] = 0
        counts.eliminate_zeros()
        return counts

    def word_counts(self, words: np.ndarray, among: np.ndarray) -> sparse.csr_array:
        counts = (self._marks(words) @ self._marks(among).T).sorted_indices()
        counts.data[among[counts.indices] == np.repeat(words, np.diff(counts.indptr))] = 0
        return counts

    def _marks(self, words: np.ndarray) -> sparse.csr_array:
        rows = [self._period.select(self.corpus, self.corpus.postings[word]) for word in words.tolist()]
        starts = starts_of(np.array([len(row) for row in rows]))
        shape = (len(words), len(self.corpus.tokens))
        return sparse.csr_array((np.ones(starts[-1], np.int32), np.concatenate(rows), starts), shape=shape)


@remembered
def _all_margins(corpus: Corpus, periods: tuple[Period, ...]) -> list[Margins]:
    """If the periods cover the corpus, the largest need not be read: it has what the others leave."""
    covered = sum(period.tokens for period in periods) == corpus.manifest.tokens
    unread = max(periods, key=lambda period: period.tokens) if covered else None
    found = {period: _period_margins(corpus, period) for period in periods if period is not unread}
    rest = reduce(Margins.less, found.values(), pooled_margins(corpus.whole))
    return [found.get(period, rest) for period in periods]


def _period_margins(corpus: Corpus, period: Period) -> Margins:
    size = corpus.manifest.vocabulary

    def count(some: np.ndarray) -> np.ndarray:
        bags = corpus.bags.take(some)
        holds = bags.counted(size).T
        return np.stack([holds @ (np.diff(bags.starts) - 1), holds @ np.ones(len(some), np.int32)])

    sentences = period.select(corpus, np.arange(len(corpus.tokens), dtype=np.int32))
    sums = reduce(iadd, ordered_map(count, corpus.bags.runs(sentences)), np.zeros((2, size), np.int64))
    return Margins(sums[0], sums[1], len(sentences))


@remembered
def separate_networks(
    corpus: Corpus, targets: tuple[Target, ...], periods: tuple[Period, ...]
) -> list[Associations]:
    counted = zip(periods, _all_margins(corpus, periods), strict=True)
    return [
        PeriodAssociations(corpus, targets, each[:1], number, each) for number, each in enumerate(counted)
    ]


def network_of(corpus: Corpus, targets: Sequence[Target], periods: Sequence[Period]) -> Associations:
    """The network of a whole corpus, or of a subcorpus from its own sentences."""
    if not corpus.filters:
        return Associations(corpus, targets, periods)
    everything = timeline(corpus).everything
    return PeriodAssociations(
        corpus, targets, periods, 0, (everything, _all_margins(corpus, (everything,))[0])
    )


def associations(corpus: Corpus, words: Sequence[str], when: When) -> Associations:
    """The network around the targets that these queries name."""
    targets = tuple(dict.fromkeys(resolve(corpus, word) for word in words))
    return _counted(corpus, targets, timeline(corpus).periods(when))


@remembered
def _counted(corpus: Corpus, targets: tuple[Target, ...], periods: tuple[Period, ...]) -> Associations:
    """Kept, because a threshold that moves changes none of the counts."""
    return network_of(corpus, targets, periods)
