"""Choosing and ordering the lines of a concordance."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from explorer.corpus.cache import remembered
from explorer.corpus.identities import sentence_identities
from explorer.corpus.periods import Period, timeline
from explorer.corpus.reprints import folded, reprint_count
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Selection, Target, resolve, sentences_with
from explorer.reading.concordance import LABELS, by_context, by_date, line_table
from explorer.reading.senses.scheme import Scheme
from explorer.reading.settings import Lines
from explorer.results import Command, Result
from explorer.wording import counted

if TYPE_CHECKING:
    from explorer.reading.senses.model import Senses

_LINES_AT_ONCE = 50_000


@dataclass(frozen=True, kw_only=True)
class Concordance(Result):
    corpus: Corpus
    #: The target, and any word that must stand beside it.
    words: tuple[Target, ...]
    sentences: np.ndarray
    periods: tuple[Period, ...]
    #: Finding the senses takes a moment, so it waits until they are wanted. With those that were asked for.
    senses: Callable[[], Senses]
    wanted: tuple[str, ...]
    #: If reprints are folded, how many lines each sentence stands for.
    printed: np.ndarray | None = None

    def places(self, sentences: np.ndarray) -> np.ndarray:
        """The use that each line is about, which is the first that was asked for; or -1, if it was not sorted."""
        senses, target = self.senses(), self.words[0]
        kept = (
            np.isin(senses.numbers, [*map(senses.number_of, self.wanted)])
            if self.wanted
            else np.ones(len(senses.numbers), bool)
        )
        places = np.flatnonzero(
            kept & np.isin(senses.uses.keys, target.keys) if isinstance(target, Selection) else kept
        )
        found = np.append(places, -1)[senses.uses.sentences[places].searchsorted(sentences)]
        return np.where(senses.uses.sentences[found] == sentences, found, -1)

    def _labels(self, sentences: np.ndarray) -> pl.DataFrame:
        senses, places = self.senses(), self.places(sentences)
        turns = np.where(places < 0, 0, senses.uses.nth(places)) + 1
        uses = (
            f"{name}.{turn}"
            for name, turn in zip(sentence_identities(self.corpus, sentences), turns.tolist(), strict=True)
        )
        rows = [
            (*(senses.label(place) if place >= 0 else (None, None)), use)
            for place, use in zip(places.tolist(), uses, strict=True)
        ]
        return pl.DataFrame(rows, dict.fromkeys(LABELS, pl.String), orient="row")

    def batches(self) -> Iterator[pl.DataFrame]:
        for start in range(0, max(len(self.sentences), 1), _LINES_AT_ONCE):
            rows = slice(start, start + _LINES_AT_ONCE)
            printed = None if self.printed is None else self.printed[rows]
            yield line_table(self.corpus, self.sentences[rows], self.periods, printed).hstack(
                self._labels(self.sentences[rows])
            )

    def table(self) -> pl.DataFrame:
        return pl.concat(self.batches())


def find_lines(
    corpus: Corpus, target: Target, lines: Lines, scheme: Scheme, limit: int | None = None
) -> Concordance:
    words = (target, resolve(corpus, lines.beside)) if lines.beside else (target,)
    listing = _listing(corpus, words, lines, scheme if lines.sense else Scheme())
    sentences, sampling = listing.sentences, listing.sampling
    title = f"{counted(len(sentences), 'sentence')} with {' and '.join(f'“{word.label}”' for word in words)}"
    if (
        corpus.filters and lines.when is None
    ):  # As a command, its filters narrow the lines and leave the split.
        lines = replace(lines, **timeline(corpus).usual)
    return Concordance(
        title=f"{title}, from {sampling}" if sampling else title,
        verdict=_verdict(listing),
        command=Command(
            "lines", [target.label], [*lines.options(), *([] if limit is None else [("limit", limit)])]
        ),
        corpus=corpus,
        words=words,
        sentences=sentences[:limit],
        senses=partial(_senses, corpus, target, lines, scheme),
        wanted=lines.sense,
        periods=timeline(corpus.whole).periods(lines.when),
        printed=None if listing.printed is None else listing.printed[:limit],
    )


def _senses(corpus: Corpus, target: Target, lines: Lines, scheme: Scheme) -> Senses:
    from explorer.reading.senses.model import find_senses  # Slow to import, and the page's lines need none.
    from explorer.reading.trace import lens_of

    return find_senses(corpus, target, lines.senses, scheme, lens_of(corpus, lines))


@dataclass(frozen=True)
class _Listing:
    sentences: np.ndarray
    sampling: str | None
    reprints: int
    printed: np.ndarray | None = None


def _verdict(listing: _Listing) -> str:
    if not (reprints := listing.reprints):
        return ""
    if listing.printed is not None:
        return f"Folded from {listing.printed.sum():,} lines, with {counted(reprints, 'reprint')} among them."
    repeat = "is a reprint of another" if reprints == 1 else "are reprints of others"
    return f"{reprints:,} of the {len(listing.sentences):,} lines {repeat}."


@remembered
def _listing(corpus: Corpus, words: tuple[Target, ...], lines: Lines, scheme: Scheme) -> _Listing:
    sentences, sampling = _chosen(corpus, words, lines, scheme)
    if not lines.fold:
        return _Listing(sentences, sampling, reprint_count(corpus, sentences))
    # The earliest printing stands for the others, whatever the order of the lines.
    earliest, counts = folded(corpus, by_date(corpus, np.sort(sentences)))
    kept, order = sentences[np.isin(sentences, earliest)], np.argsort(earliest)
    printed = counts[order[earliest.searchsorted(kept, sorter=order)]]
    return _Listing(kept, sampling, len(sentences) - len(kept), printed)


def _chosen(
    corpus: Corpus, words: tuple[Target, ...], lines: Lines, scheme: Scheme
) -> tuple[np.ndarray, str | None]:
    """The sentences in order, and the sample that they are from, if any."""
    sentences, sampling = sentences_with(corpus, words), None
    for description in lines.within:
        sentences = timeline(corpus).described(description).select(corpus, sentences)
    if lines.sense or lines.sort == "typical":
        senses = _senses(corpus, words[0], lines if lines.sense else replace(lines, senses=1), scheme)
        places, sampling = senses.members(*map(senses.number_of, lines.sense or ["1"])), senses.uses.sampling
        ranked = senses.uses.sentences[places[np.isin(senses.uses.sentences[places], sentences)]]
        sentences, firsts = np.unique(ranked, return_index=True)
        if lines.sort == "typical":
            return sentences[np.argsort(firsts)], sampling
    sentences = by_date(corpus, sentences)
    return sentences if lines.sort == "date" else by_context(
        corpus, words[0], sentences, lines.sort
    ), sampling
