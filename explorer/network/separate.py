"""The network of one period alone, with every count taken from that period's own sentences."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from scipy import sparse

from explorer.corpus.arrays import batches, starts_of
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.network.association import Associations


class PeriodAssociations(Associations):
    def __init__(self, corpus: Corpus, targets: Sequence[Target], period: Period, number: int) -> None:
        self._period = period
        super().__init__(corpus, targets, [period], first_period=number)

    def _margins(self) -> tuple[np.ndarray, np.ndarray, int]:
        return _period_margins(self.corpus, self._period)

    def _pooled_row(self, word: int) -> tuple[np.ndarray, np.ndarray]:
        counts = self.corpus.context_counts(self._period.select(self.corpus, self.corpus.postings[word]))
        counts[word] = 0
        return np.flatnonzero(counts), counts[counts > 0]

    def word_counts(self, words: np.ndarray, among: np.ndarray) -> np.ndarray:
        counts = (self._holding(words) @ self._holding(among).T).toarray()
        return np.where(words[:, None] == among, 0, counts)

    def _holding(self, words: np.ndarray) -> sparse.csr_array:
        rows = [self._period.select(self.corpus, self.corpus.postings[word]) for word in words.tolist()]
        starts = starts_of(np.array([len(row) for row in rows]))
        shape = (len(words), len(self.corpus.tokens))
        return sparse.csr_array((np.ones(starts[-1], np.int32), np.concatenate(rows), starts), shape=shape)


@lru_cache(maxsize=8)
def _period_margins(corpus: Corpus, period: Period) -> tuple[np.ndarray, np.ndarray, int]:
    sentences = np.flatnonzero(period.documents[corpus.sentence_documents])
    lengths = corpus.bags.lengths(sentences)
    totals, holding = np.zeros((2, corpus.manifest.vocabulary))
    for batch in batches(lengths):
        words = corpus.bags.joined(sentences[batch])
        totals += np.bincount(words, np.repeat(lengths[batch] - 1, lengths[batch]), len(totals))
        holding += np.bincount(words, minlength=len(totals))
    return totals, holding, len(sentences)


@lru_cache(maxsize=8)
def separate_networks(
    corpus: Corpus, targets: tuple[Target, ...], periods: tuple[Period, ...]
) -> list[Associations]:
    return [PeriodAssociations(corpus, targets, period, number) for number, period in enumerate(periods)]
