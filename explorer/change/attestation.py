"""How much text stands behind each word in each period, and whether that is enough to score it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.corpus.arrays import batches, evenly
from explorer.corpus.periods import Period
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target
from explorer.wording import counted

FEW_SOURCES = 5
#: With fewer documents than this, a period is resampled by passage, or by sentence if it is tokenised.
FEW_DOCUMENTS = 8
PASSAGE_SENTENCES = 10
# A word with more sentences than this is attested without reading them all.
_LONG = 2_000


class Sources:
    """The units of a period that count as independent evidence."""

    def __init__(self, corpus: Corpus, period: Period) -> None:
        self._corpus = corpus
        if np.count_nonzero(corpus.document_tokens[period.documents]) >= FEW_DOCUMENTS:
            self.unit = "document"
        else:  # Shared tasks shuffle their sentences, so runs of those mean nothing.
            self.unit = "sentence" if corpus.manifest.unit == "tokens" else "passage"

    def of(self, sentences: np.ndarray) -> np.ndarray:
        if self.unit == "document":
            return self._corpus.sentence_documents[sentences]
        return sentences // (PASSAGE_SENTENCES if self.unit == "passage" else 1)

    def at_least(self, sentences: np.ndarray) -> int:
        """How many sources these sentences are from: exactly if they are few, and otherwise a lower bound."""
        sampled = len(set(self.of(evenly(sentences, 10 * FEW_SOURCES)).tolist()))
        return sampled if sampled >= FEW_SOURCES else len(np.unique(self.of(sentences)))


@dataclass(frozen=True)
class Attestation:
    """A row for each word: its sentences in each period, and why it cannot be scored, or None."""

    sentences: np.ndarray
    reasons: list[str | None]

    @property
    def enough(self) -> np.ndarray:
        return np.array([reason is None for reason in self.reasons], bool)


def attest(corpus: Corpus, words: Sequence[Target], periods: Sequence[Period], least: int) -> Attestation:
    """A word needs `least` sentences in each period, from several sources."""
    sentences, sources = np.zeros((2, len(words), len(periods)), np.int64)
    units = [Sources(corpus, period) for period in periods]
    lists = [word.sentences(corpus) for word in words]
    for row in (row for row, own in enumerate(lists) if len(own) > _LONG):
        for number, period in enumerate(periods):
            inside = period.select(corpus, lists[row])
            sentences[row, number], sources[row, number] = len(inside), units[number].at_least(inside)
        lists[row] = lists[row][:0]
    lengths = np.array([len(each) for each in lists], np.int64)
    for batch in batches(lengths):
        postings = np.concatenate(lists[batch])
        owners = np.repeat(np.arange(len(words[batch]), dtype=np.int32), lengths[batch])
        for number, period in enumerate(periods):
            inside = period.holds(corpus, postings)
            owner, source = owners[inside], units[number].of(postings[inside])
            sentences[batch, number] += np.bincount(owner, minlength=len(words[batch]))
            sources[batch, number] += np.bincount(
                owner[run_starts(owner, source)], minlength=len(words[batch])
            )
    reasons: list[str | None] = [None] * len(words)
    for number, period in enumerate(periods):
        for row in np.flatnonzero(sources[:, number] < min(FEW_SOURCES, least)).tolist():
            reasons[row] = _too_few(sources.item(row, number), units[number].unit, period.label)
    for row, thinner in enumerate(sentences.argmin(axis=1).tolist()):
        if (count := sentences.item(row, thinner)) < least:
            reasons[row] = _too_few(count, "sentence", periods[thinner].label)
    return Attestation(sentences, reasons)


@lru_cache(maxsize=1024)  # Most of a vocabulary shares a few dozen reasons.
def _too_few(count: int, unit: str, period: str) -> str:
    return f"in only {counted(count, unit)} of {period}" if count else f"not in {period}"


def run_starts(owners: np.ndarray, sources: np.ndarray) -> np.ndarray:
    """Marks the first of each run of uses that share a word and a source."""
    starts = np.ones(len(owners), bool)
    starts[1:] = (owners[1:] != owners[:-1]) | (sources[1:] != sources[:-1])
    return starts
