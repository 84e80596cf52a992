"""Finding patterns of tokens in sentences. No match crosses the end of one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from explorer.corpus.arrays import spans
from explorer.corpus.store import Corpus


@dataclass(frozen=True)
class Run:
    """The tokens of some sentences, end to end, and where each sentence starts."""

    forms: np.ndarray
    starts: np.ndarray
    _form_words: np.ndarray
    #: Their numbers in the corpus.
    sentences: np.ndarray

    @classmethod
    def of(cls, corpus: Corpus, sentences: np.ndarray) -> "Run":
        forms = corpus.tokens.take(sentences)
        return cls(forms.values, forms.starts, corpus.vocabulary.form_words, sentences)

    @cached_property
    def words(self) -> np.ndarray:
        return self._form_words.take(self.forms)

    def first(self, places: np.ndarray) -> np.ndarray:
        """Of sorted `places`, the first in each sentence. Every sentence must have one."""
        return places[np.searchsorted(places, self.starts[:-1])]

    def rows(self, places: np.ndarray) -> np.ndarray:
        """The number of each place's sentence."""
        return np.searchsorted(self.starts, places, side="right") - 1


@dataclass(frozen=True, eq=False)
class Slot:
    """From `least` to `most` tokens in a row."""

    #: The sorted numbers of the forms that fit. None is any.
    forms: np.ndarray | None
    least: int = 1
    most: int = 1

    def fits(self, forms: np.ndarray) -> np.ndarray:
        if self.forms is None:
            return np.ones(len(forms), bool)
        # Forms are numbered from the commonest down, so the table ends early, and its last entry is for the rest.
        table = np.zeros(self.forms.max(initial=0) + 2, bool)
        table[self.forms] = True
        return table.take(forms, mode="clip")


Pattern = tuple[Slot, ...]


@dataclass(frozen=True)
class Matches:
    """Each one's first place, in order, and the place after its last."""

    starts: np.ndarray
    ends: np.ndarray

    def where(self, kept: np.ndarray) -> "Matches":
        return Matches(self.starts[kept], self.ends[kept])

    def covered(self) -> np.ndarray:
        """The sorted places of every token that is part of one."""
        places = spans(self.starts, self.ends - self.starts)
        return places if (self.starts[1:] >= self.ends[:-1]).all() else np.flatnonzero(np.bincount(places))


def _distinct(starts: np.ndarray, ends: np.ndarray, *, longest: bool) -> Matches:
    """One match for each start."""
    order = np.lexsort((-ends if longest else ends, starts))
    order = order[np.diff(starts[order], prepend=-1) > 0]
    return Matches(starts[order], ends[order])


def _matches(run: Run, pattern: Pattern) -> Matches:
    """At each place, the shortest match that starts there, as in CQP."""
    starts = np.flatnonzero(pattern[0].fits(run.forms)) if pattern[0].least else np.arange(len(run.forms))
    if len(pattern) == pattern[0].most == 1:
        return Matches(starts, starts + 1)
    ends, branches = starts, False
    for slot in pattern:
        limits, reached = run.starts[run.rows(starts) + 1], []
        for taken in range(slot.most + 1):
            if taken >= slot.least:
                reached.append((starts, ends))
            if taken < slot.most:
                fits = (ends < limits) & slot.fits(run.forms.take(ends, mode="clip"))
                starts, ends, limits = starts[fits], ends[fits] + 1, limits[fits]
        starts, ends = map(np.concatenate, zip(*reached, strict=True))
        if branches := branches or len(reached) > 1:  # Ways that meet go on as one.
            keys = np.sort(starts << 32 | ends, kind="stable")  # It merges sorted runs in linear time.
            keys = keys[np.diff(keys, prepend=-1) > 0]
            starts, ends = keys >> 32, keys & 0xFFFFFFFF
    return _distinct(starts, ends, longest=False) if branches else Matches(starts, ends)


def matches_of(run: Run, patterns: Sequence[Pattern], conditions: Sequence["Condition"]) -> Matches:
    """Those that meet all `conditions`. Where several of `patterns` match at one place, the longest counts."""
    found = [_matches(run, pattern) for pattern in patterns]
    for condition in conditions:
        found = [each.where(condition.holds(run, each)) for each in found]
    if len(found) == 1:
        return found[0]
    starts, ends = (
        np.concatenate([each.starts for each in found]),
        np.concatenate([each.ends for each in found]),
    )
    return _distinct(starts, ends, longest=True)


@dataclass(frozen=True, eq=False)
class Condition:
    """What must be `near` a use or, with 0, must not be in its sentence or, if it `overlaps`, be part of it."""

    pattern: Pattern
    near: int = 0
    overlaps: bool = False

    def holds(self, run: Run, uses: Matches) -> np.ndarray:
        others, rows = _matches(run, self.pattern), run.rows(uses.starts)
        first, last = run.starts[rows], run.starts[rows + 1]

        def any_of(places: np.ndarray, start: np.ndarray, end: np.ndarray) -> np.ndarray:
            return places.searchsorted(start) < places.searchsorted(end)

        if self.near:
            before = any_of(np.sort(others.ends - 1), np.maximum(uses.starts - self.near, first), uses.starts)
            return before | any_of(others.starts, uses.ends, np.minimum(uses.ends + self.near, last))
        if self.overlaps:
            return ~any_of(others.covered(), uses.starts, uses.ends)
        return ~any_of(others.starts, first, last)
