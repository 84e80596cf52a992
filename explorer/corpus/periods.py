"""Periods: sets of documents, chosen at query time."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations, pairwise
from typing import Any

import numpy as np
import polars as pl

from explorer.corpus.arrays import starts_of
from explorer.corpus.cache import remembered
from explorer.corpus.comparison import When
from explorer.corpus.filters import Choice, choices_in, group_description, selected
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError

MAX_PERIODS = 12
_MOST_SLICES = 16
_LONGEST_DESCRIPTION = 2_000


@dataclass(frozen=True)
class Period:
    label: str
    #: For each document of the corpus, whether it belongs.
    documents: np.ndarray = field(compare=False)
    tokens: int
    #: What `Timeline.described` makes it from, spelled so that | can join it to others.
    description: str = ""
    #: Groups are not earlier or later than each other, and neither gains nor loses.
    is_group: bool = False

    def holds(self, corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
        return self.documents[corpus.sentence_documents[sentences]]

    def select(self, corpus: Corpus, sentences: np.ndarray) -> np.ndarray:
        """Those of the sorted `sentences` that are in this period."""
        edges = _edges(corpus, self)
        if len(edges) == 2:
            return sentences[slice(*sentences.searchsorted(edges))]
        if len(sentences) < 10 * len(edges):
            return sentences[self.holds(corpus, sentences)]
        stretches = np.diff(sentences.searchsorted(edges), prepend=0, append=len(sentences))
        return sentences[np.repeat(np.arange(len(stretches)) % 2 == 1, stretches)]


@remembered
def _edges(corpus: Corpus, period: Period) -> np.ndarray:
    """The sentences at which a period starts and stops, in turn. A corpus in order of time has just two."""
    changes = np.flatnonzero(np.diff(period.documents, prepend=False, append=False))
    return starts_of(corpus.documents["sentences"].to_numpy())[changes].astype(np.int32)


def together(periods: Sequence[Period]) -> Period:
    """Periods that do not overlap, as one."""
    documents = np.any([each.documents for each in periods], axis=0)
    return Period(
        " and ".join(each.label for each in periods if each.tokens),
        documents,
        sum(each.tokens for each in periods),
        "|".join(each.description for each in periods if each.tokens),
        any(each.is_group for each in periods),
    )


class Timeline:
    """The documents in order of time: by year or, in undated text, by the number of their input."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self.dated = corpus.manifest.first_year is not None
        column = corpus.documents["year"] if self.dated else corpus.documents["group"] + 1
        #: Each document's time; NaN for an undated document among dated ones, which is in no period.
        self.times = column.cast(float).to_numpy()
        known = ~np.isnan(self.times) & corpus.included
        points, which = np.unique(self.times[known], return_inverse=True)
        self.points = points.astype(np.int64)
        self._tokens = np.bincount(which, weights=corpus.document_tokens[known])
        self.undated = Period(
            "undated", undated := corpus.included & ~known, int(corpus.document_tokens[undated].sum())
        )
        self._nothing = Period("no later text", np.zeros(len(self.times), bool), 0)

    @property
    def balanced_split(self) -> int | None:
        """The split that best balances the tokens, or None when all the text is from one time."""
        if len(self.points) < 2:
            return None
        earlier = np.cumsum(self._tokens)[:-1]
        return int(self.points[1 + np.argmin(np.abs(2 * earlier - self._tokens.sum()))])

    @cached_property
    def groups(self) -> tuple[str, ...]:
        """In a corpus that was built to compare groups, the descriptions of the largest, in order."""
        corpus, name = self._corpus, self._corpus.manifest.grouped_by
        if name not in corpus.metadata.columns:
            return ()
        table = pl.DataFrame(
            {"value": corpus.metadata[name], "tokens": corpus.document_tokens * corpus.included}
        )
        sizes = table.drop_nulls().group_by("value", maintain_order=True).sum().filter(pl.col("tokens") > 0)
        largest = sizes.filter(pl.col("tokens").rank("ordinal", descending=True) <= MAX_PERIODS)["value"]
        return (
            tuple(group_description(corpus.whole, name, value) for value in largest)
            if len(largest) > 1
            else ()
        )

    @property
    def usual(self) -> dict[str, Any]:
        """The settings that stand for choosing no periods."""
        return {"periods": self.groups} if self.groups else {"split": self.balanced_split}

    def is_split(self, when: When) -> bool:
        return not self.groups if when is None else isinstance(when, int)

    def periods(self, when: When = None) -> tuple[Period, ...]:
        """Two periods or more. With a split, the later starts at it."""
        if when is not None and not isinstance(when, int | float):
            return self._chosen(when)
        if when is not None:
            self._check(int(when))
        elif self.groups:
            return self._chosen(self.groups)
        split = self.balanced_split if when is None else int(when)
        if split is None:
            return self._between(self.points), self._nothing
        return self._between(self.points[self.points < split]), self._between(
            self.points[self.points >= split]
        )

    @cached_property
    def everything(self) -> Period:
        return together([*self.slices, self.undated])

    def ends(self, when: When = None) -> tuple[Period, Period]:
        """The first and the last period, which are what a score compares."""
        periods = self.periods(when)
        return periods[0], periods[-1]

    def splits_around(self, periods: Sequence[Period]) -> list[int]:
        """The splits before and after that of `periods` at which about a fifth of the smaller has changed sides."""
        before, step = np.cumsum(self._tokens)[:-1], min(each.tokens for each in periods) / 5
        moves = before - periods[0].tokens
        sides = (np.flatnonzero(side * moves > 0) for side in (-1, 1))
        return [
            int(self.points[1 + own[np.abs(np.abs(moves[own]) - step).argmin()]]) for own in sides if len(own)
        ]

    def series(self, count: int) -> list[str]:
        """Descriptions of up to `count` periods in a row, with about equal tokens."""
        middles = (np.cumsum(self._tokens) - self._tokens / 2) / self._tokens.sum()
        cuts = np.flatnonzero(np.diff((middles * count).astype(int))) + 1
        return [self._between(points).description for points in np.split(self.points, cuts)]

    @cached_property
    def slices(self) -> tuple[Period, ...]:
        """The corpus in round stretches of years, for timelines. Empty ones are left out."""
        span = self.points[-1] - self.points[0] + 1
        width = next(
            (width for width in (1, 2, 5, 10, 20, 25, 50, 100, 200) if span / width <= _MOST_SLICES), 500
        )
        cuts = [0, *(np.flatnonzero(np.diff(self.points // width)) + 1), len(self.points)]
        return tuple(self._between(self.points[start:end]) for start, end in pairwise(cuts))

    @cached_property
    def document_slices(self) -> np.ndarray:
        """Each document's slice; one past the last for an undated document."""
        return np.vstack([*(each.documents for each in self.slices), np.ones(len(self.times), bool)]).argmax(
            axis=0
        )

    def _between(self, points: np.ndarray) -> Period:
        return self.described(str(Choice(years=(int(points[0]), int(points[-1])))))

    def _chosen(self, descriptions: Sequence[str]) -> tuple[Period, ...]:
        if not 2 <= len(descriptions) <= MAX_PERIODS:
            raise LexidriftError(f"Give from 2 to {MAX_PERIODS} periods, not {len(descriptions)}.")
        periods = tuple(map(self.described, descriptions))
        for first, second in combinations(periods, 2):
            if (first.documents & second.documents).any():
                raise LexidriftError(
                    f"{first.label} and {second.label} share documents. Choose periods that do not."
                )
        # Groups that follow one another in time, such as the early and the late works, are periods like any other.
        if self.dated and tuple(descriptions) == self.groups:
            times = [self.times[each.documents] for each in periods]
            if all(first.max() < second.min() for first, second in pairwise(times)):
                return tuple(replace(each, is_group=False) for each in periods)
        return periods

    def described(self, description: str) -> Period:
        """From the text of a `Choice`, or from several with | between them."""
        return self._corpus.cache.get((Period, description), lambda: self._describe(description))

    def _describe(self, description: str) -> Period:
        if len(description) > _LONGEST_DESCRIPTION:
            raise LexidriftError(f"A period can be described in up to {_LONGEST_DESCRIPTION:,} characters.")
        any_of = [self._period(choice, description) for choice in choices_in(self._corpus.whole, description)]
        union = together(any_of)
        tokens = int(self._corpus.document_tokens[union.documents].sum())  # These may overlap.
        return replace(union, tokens=tokens)

    def _period(self, choice: Choice, description: str) -> Period:
        corpus = self._corpus
        documents, labels = corpus.included, []
        if choice.group and (group := selected(corpus.whole, choice.group)):
            documents, labels = documents & group.documents, [group.label]
            choice = replace(choice, group=group.description)
        if choice.years:
            first, last = (
                end if year is None else year
                for year, end in zip(choice.years, (-np.inf, np.inf), strict=True)
            )
            if first > last:
                raise LexidriftError(
                    f"The period “{description}” ends before it starts. Put the earlier year first."
                )
            documents = documents & (first <= self.times) & (self.times <= last)
        if not documents.any() or choice == Choice():
            extent = f"{self.points[0]}..{self.points[-1]}"
            what = "subcorpus" if corpus.filters else "corpus"
            raise LexidriftError(f"No document is in the period “{description}”. The {what} covers {extent}.")
        if choice.years:
            labels.append(self.label(*self.extent(documents)))
        tokens = int(corpus.document_tokens[documents].sum())
        return Period(" ".join(labels), documents, tokens, str(choice), bool(choice.group))

    def extent(self, documents: np.ndarray) -> tuple[int, int]:
        """The first and the last time of some dated documents."""
        return int(self.times[documents].min()), int(self.times[documents].max())

    def label(self, first: int, last: int) -> str:
        """A stretch of time as readers see it."""
        ends = [self._name(time) for time in dict.fromkeys((first, last))]
        return ("–" if self.dated and first > 0 else " – ").join(ends)

    def _name(self, time: int) -> str:
        if not self.dated:
            return self._corpus.manifest.groups[time - 1]
        return f"{-time} BC" if time < 0 else str(time)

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


@remembered
def timeline(corpus: Corpus) -> Timeline:
    return Timeline(corpus)
