"""Calls on one word: its sentences, its timeline and its senses."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from explorer.reading.settings import Lines, Sensing
from explorer.settings import takes

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus


@takes(Lines)
def lines(corpus: Corpus, word: str, *, limit: int | None = None, **keywords: object) -> pl.DataFrame:
    """The sentences that hold `word`."""
    import polars as pl

    return pl.concat(line_batches(corpus, word, limit=limit, **keywords))


@takes(Lines)
def line_batches(
    corpus: Corpus, word: str, *, limit: int | None = None, **keywords: object
) -> Iterator[pl.DataFrame]:
    """The rows of `lines` in batches, for a word with more sentences than memory should hold."""
    from explorer.corpus.targets import resolve
    from explorer.reading.lines import find_lines

    return find_lines(corpus, resolve(corpus, word), Lines.among(keywords), limit).batches()


@takes()
def history(corpus: Corpus, word: str) -> pl.DataFrame:
    """A row for each slice of time: the word's frequency, its distance from its early uses, and its turning point."""
    from explorer.corpus.targets import resolve
    from explorer.reading.history import word_history

    return word_history(corpus, resolve(corpus, word)).table()


@takes(Sensing)
def senses(corpus: Corpus, word: str, **keywords: object) -> pl.DataFrame:
    """A row for each of the word's senses in each period, under the names given in the corpus's notebook."""
    from explorer.corpus.targets import resolve
    from explorer.notebook.store import Notebook
    from explorer.reading.shares import find_shares

    target = resolve(corpus, word)
    return find_shares(
        corpus, target, Sensing.among(keywords), Notebook(corpus.folder).sense_names(target.label)
    ).table()
