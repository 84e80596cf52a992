"""Choosing and ordering the lines of a concordance."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from explorer.corpus.cache import remembered
from explorer.corpus.periods import Period, timeline
from explorer.corpus.reprints import folded, reprint_count
from explorer.corpus.store import Corpus
from explorer.corpus.targets import Target, common, resolve, sentences_with
from explorer.reading.concordance import by_context, by_date, line_table
from explorer.reading.settings import Lines
from explorer.results import Command, Result
from explorer.wording import counted

if TYPE_CHECKING:
    from explorer.reading.senses import Naming

_LINES_AT_ONCE = 50_000


@dataclass(frozen=True, kw_only=True)
class Concordance(Result):
    corpus: Corpus
    #: The target, and any word that must stand beside it.
    words: tuple[Target, ...]
    sentences: np.ndarray
    periods: tuple[Period, ...]
    #: If reprints are folded, how many lines each sentence stands for.
    printed: np.ndarray | None = None

    def batches(self) -> Iterator[pl.DataFrame]:
        for start in range(0, max(len(self.sentences), 1), _LINES_AT_ONCE):
            rows = slice(start, start + _LINES_AT_ONCE)
            printed = None if self.printed is None else self.printed[rows]
            yield line_table(self.corpus, self.sentences[rows], self.periods, printed)

    def table(self) -> pl.DataFrame:
        return pl.concat(self.batches())


def find_lines(
    corpus: Corpus, target: Target, lines: Lines, naming: Naming, limit: int | None = None
) -> Concordance:
    words = (target, resolve(corpus, lines.beside)) if lines.beside else (target,)
    listing = _listing(corpus, words, lines, naming if lines.sense else ())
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
        periods=timeline(corpus.whole).periods(lines.when),
        printed=None if listing.printed is None else listing.printed[:limit],
    )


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
def _listing(corpus: Corpus, words: tuple[Target, ...], lines: Lines, naming: Naming) -> _Listing:
    sentences, sampling = _chosen(corpus, words, lines, naming)
    if not lines.fold:
        return _Listing(sentences, sampling, reprint_count(corpus, sentences))
    # The earliest printing stands for the others, whatever the order of the lines.
    earliest, counts = folded(corpus, by_date(corpus, np.sort(sentences)))
    kept, order = sentences[np.isin(sentences, earliest)], np.argsort(earliest)
    printed = counts[order[earliest.searchsorted(kept, sorter=order)]]
    return _Listing(kept, sampling, len(sentences) - len(kept), printed)


def _chosen(
    corpus: Corpus, words: tuple[Target, ...], lines: Lines, naming: Naming
) -> tuple[np.ndarray, str | None]:
    """The sentences in order, and the sample that they are from, if any."""
    sentences, sampling = sentences_with(corpus, words), None
    for description in lines.within:
        sentences = timeline(corpus).described(description).select(corpus, sentences)
    if lines.sense or lines.sort == "typical":
        from explorer.reading.naming import sense_of  # Slow to import, and most lines need none.
        from explorer.reading.senses import find_senses
        from explorer.reading.trace import lens_of

        senses = find_senses(
            corpus, words[0], lines.senses if lines.sense else 1, naming, lens_of(corpus, lines)
        )
        wanted = [
            number
            for given in lines.sense or ["1"]
            for number in senses.groups[sense_of(corpus, senses, given)]
        ]
        places = np.searchsorted(senses.sentences, common(senses.sentences, sentences))
        places = places[np.isin(senses.numbers[places], wanted)]
        if lines.sort == "typical":
            return senses.sentences[
                places[np.argsort(-senses.typicality[places], kind="stable")]
            ], senses.sampling
        sentences, sampling = senses.sentences[places], senses.sampling
    sentences = by_date(corpus, sentences)
    return sentences if lines.sort == "date" else by_context(
        corpus, words[0], sentences, lines.sort
    ), sampling
