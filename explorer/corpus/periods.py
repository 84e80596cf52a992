"""Periods: sets of documents, chosen at query time."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError


@dataclass(frozen=True, eq=False)
class Period:
    label: str
    #: For each document of the corpus, whether it belongs.
    documents: np.ndarray
    tokens: int

    def select(self, corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
        """Those of `sentences` that are in this period."""
        return sentences[self.documents[corpus.sentence_documents[sentences]]]


class Timeline:
    """The documents in order of time: by year or, in undated text, by the number of their input."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.dated = corpus.manifest.first_year is not None
        column = corpus.documents["year"] if self.dated else corpus.documents["group"] + 1
        #: Each document's time; NaN for an undated document among dated ones, which is in no period.
        self.times = column.cast(float).to_numpy()
        known = ~np.isnan(self.times) & (corpus.document_tokens > 0)
        points, which = np.unique(self.times[known], return_inverse=True)
        self.points = points.astype(np.int64)
        self._tokens = np.bincount(which, weights=corpus.document_tokens[known])
        self._periods = lru_cache(maxsize=64)(
            self._divide
        )  # The same objects each time, so they can key caches.

    @property
    def balanced_split(self) -> int | None:
        """The split that best balances the tokens, or None when all the text is from one time."""
        if len(self.points) < 2:
            return None
        earlier = np.cumsum(self._tokens)[:-1]
        return int(self.points[1 + np.argmin(np.abs(2 * earlier - self._tokens.sum()))])

    def periods(self, split: int | None = None) -> tuple[Period, Period]:
        """The earlier and the later period, the later starting at `split`."""
        if split is not None:
            self._check(split)
        return self._periods(self.balanced_split if split is None else split)

    def _divide(self, split: int | None) -> tuple[Period, Period]:
        start = np.inf if split is None else split
        return (
            self._period(self.times < start, self.points[self.points < start]),
            self._period(self.times >= start, self.points[self.points >= start]),
        )

    def label(self, first: int, last: int) -> str:
        """A stretch of time as readers see it."""
        ends = [self._name(time) for time in dict.fromkeys((first, last))]
        return ("–" if self.dated and first > 0 else " – ").join(ends)

    def _name(self, time: int) -> str:
        if not self.dated:
            return self._corpus.manifest.groups[time - 1]
        return f"{-time} BC" if time < 0 else str(time)

    def _period(self, documents: np.ndarray, points: np.ndarray) -> Period:
        label = self.label(int(points[0]), int(points[-1])) if len(points) else "no later text"
        return Period(label, documents, int(self._corpus.document_tokens[documents].sum()))

    def _check(self, split: int) -> None:
        first, last = int(self.points[0]), int(self.points[-1])
        if first == last:
            raise LexidriftError(f"All of this corpus is from {self._name(first)}, so it cannot be split.")
        if first < split <= last:
            return
        if self.dated:
            raise LexidriftError(
                f"A split at {split} leaves a period empty. Choose a year from {first + 1} to {last}."
            )
        raise LexidriftError(
            f"This corpus has no dates, so it cannot be split at {split}. Its periods are its {last} inputs: "
            "leave the split out, or give the number of the first later input."
        )


@lru_cache(maxsize=4)
def timeline(corpus: Corpus) -> Timeline:
    return Timeline(corpus)
