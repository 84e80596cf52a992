"""Calls on the words that come and go."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from explorer.api.subcorpora import narrowed
from explorer.corpus.comparison import Comparison, Narrowing, Voicing
from explorer.errors import LexidriftError
from explorer.reading.settings import Keying
from explorer.settings import takes

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus


@takes(Keying, Narrowing)
def keywords(corpus: Corpus, *, limit: int | None = None, **settings: object) -> pl.DataFrame:
    """Words and phrases with their rates in two periods, those that rose or fell first."""
    from explorer.reading.vocabulary.keywords import find_keywords

    return find_keywords(narrowed(corpus, settings), Keying.among(settings), limit).table()


@takes(Voicing, Narrowing)
def frequencies(corpus: Corpus, words: str | Iterable[str], **settings: object) -> pl.DataFrame:
    """A row for each of `words` in each slice of time: its rate, with a 95% interval."""
    from explorer.corpus.targets import resolve
    from explorer.reading.vocabulary.frequencies import find_frequencies

    corpus = narrowed(corpus, settings)
    if not (targets := [resolve(corpus, word) for word in ([words] if isinstance(words, str) else words)]):
        raise LexidriftError("Give at least one word.")
    return find_frequencies(corpus, targets, Voicing.among(settings)).table()


@takes(Comparison, Narrowing)
def spellings(corpus: Corpus, **settings: object) -> pl.DataFrame:
    """The spellings that are merged, and then pairs whose use swaps between the periods."""
    from explorer.reading.vocabulary.spellings import spelling_table

    return spelling_table(narrowed(corpus, settings), Comparison.among(settings))
