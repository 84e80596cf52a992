"""How much text stands behind each word in each period, and whether that is enough to score it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.corpus.arrays import batches, evenly
from explorer.corpus.reprints import printings
from explorer.corpus.sources import Sources
from explorer.corpus.targets import Target
from explorer.wording import counted

# The sources of a word with more sentences than this are counted in a sample of them.
_LONG = 1_000


@dataclass(frozen=True)
class Attestation:
    """A row for each word: its sentences in each period, and why it cannot be scored, or None."""

    sentences: np.ndarray
    reasons: list[str | None]

    @property
    def enough(self) -> np.ndarray:
        return np.array([reason is None for reason in self.reasons], bool)


def attest(words: Sequence[Target], periods: Sequence[Sources], least: int) -> Attestation:
    """A word needs `least` sentences in each period, from several sources."""
    corpus = periods[0].corpus
    sentences, sources = np.zeros((2, len(words), len(periods)), np.int64)
    lists = [word.sentences(corpus) for word in words]
    for row in (row for row, own in enumerate(lists) if len(own) > _LONG):
        for number, period in enumerate(periods):
            inside = period.select(lists[row])
            sampled = len(set(period.of(evenly(inside, 50)).tolist()))
            sources[row, number] = sampled if sampled >= period.needed else len(np.unique(period.of(inside)))
            sentences[row, number] = len(inside)
        lists[row] = lists[row][:0]
        corpus.postings.let_go()
    lengths = np.array([len(each) for each in lists], np.int64)
    for batch in batches(lengths):
        postings, size = np.concatenate(lists[batch]), len(lists[batch])
        owners = np.repeat(np.arange(size), lengths[batch])
        for number, period in enumerate(periods):
            inside = np.flatnonzero(period.period.holds(corpus, postings))
            inside = inside[
                np.unique(owners[inside] << 32 | printings(corpus)[postings[inside]], return_index=True)[1]
            ]
            pairs = np.sort(owners[inside] << 32 | period.of(postings[inside]), kind="stable")
            sentences[batch, number] += np.bincount(owners[inside], minlength=size)
            sources[batch, number] += np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] >> 32, minlength=size)
    reasons: list[str | None] = [None] * len(words)
    for number, period in enumerate(periods):
        for row in np.flatnonzero(sources[:, number] < min(period.needed, least)).tolist():
            reasons[row] = _too_few(sources.item(row, number), period.unit, period.period.label)
    for row, thinner in enumerate(sentences.argmin(axis=1).tolist()):
        if (count := sentences.item(row, thinner)) < least:
            reasons[row] = _too_few(count, "sentence", periods[thinner].period.label)
    return Attestation(sentences, reasons)


@lru_cache(maxsize=1024)  # Most of a vocabulary shares a few dozen reasons.
def _too_few(count: int, unit: str, period: str) -> str:
    return f"in only {counted(count, unit)} of {period}" if count else f"not in {period}"
