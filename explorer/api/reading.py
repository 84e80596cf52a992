"""Calls on one word: its sentences, its timeline and its senses."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from explorer.api.subcorpora import filters_of, narrowed
from explorer.corpus.comparison import Judging, Narrowing
from explorer.reading.settings import Lines, Sharing
from explorer.settings import takes

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus
    from explorer.reading.lines import Concordance
    from explorer.reading.senses import Naming
    from explorer.reading.shares import Shares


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
    return found_lines(corpus, word, limit, keywords).batches()


@takes(Judging, Narrowing)
def history(corpus: Corpus, word: str, **keywords: object) -> pl.DataFrame:
    """A row for each slice of time: the word's frequency, its distance from its early uses, and its turning point."""
    from explorer.corpus.targets import resolve
    from explorer.reading.history import word_history

    return word_history(narrowed(corpus, keywords), resolve(corpus, word), Judging.among(keywords)).table()


@takes(Sharing, Narrowing)
def senses(corpus: Corpus, word: str, **keywords: object) -> pl.DataFrame:
    """A row for each of the word's senses in each period, under the names given in the corpus's notebook."""
    return found_shares(narrowed(corpus, keywords), word, keywords).table()


def found_lines(corpus: Corpus, word: str, limit: int | None, keywords: Mapping[str, object]) -> Concordance:
    from explorer.corpus.targets import resolve
    from explorer.reading.lines import find_lines

    target, wanted = resolve(corpus, word), Lines.among(keywords, within=filters_of(corpus, keywords))
    return find_lines(corpus, target, wanted, _naming(corpus, target.label) if wanted.sense else (), limit)


def found_shares(corpus: Corpus, word: str, keywords: Mapping[str, object]) -> Shares:
    from explorer.corpus.targets import resolve
    from explorer.reading.shares import find_shares

    target = resolve(corpus, word)
    return find_shares(corpus, target, Sharing.among(keywords), _naming(corpus, target.label))


def _naming(corpus: Corpus, word: str) -> Naming:
    from explorer.notebook.store import Notebook

    return Notebook(corpus).naming(word)
