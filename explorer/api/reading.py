"""Calls on one word: its sentences, its timeline, its senses and their tags."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from explorer.api.corpora import StrPath
from explorer.api.subcorpora import filters_of, narrowed, with_own_senses
from explorer.corpus.comparison import CONTEXT, Judging, Method, Narrowing
from explorer.reading.settings import Lines, Sharing, Tagging
from explorer.settings import takes

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus
    from explorer.corpus.targets import Target
    from explorer.reading.lines import Concordance
    from explorer.reading.senses.scheme import Scheme
    from explorer.reading.senses.shares import Shares
    from explorer.reading.senses.sheets import Sheet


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


@takes(Tagging, Narrowing)
def tags(corpus: Corpus, word: str, **keywords: object) -> pl.DataFrame:
    """A row for each use that the model looked at closely, in random order, with the reader's tag or its own guess."""
    return found_sheet(narrowed(corpus, keywords), word, keywords).table()


@takes(Method)
def set_tags(
    corpus: Corpus, word: str, table: StrPath | pl.DataFrame, *, by: str = "", **keywords: object
) -> None:
    """Keep the tags of a table with the columns `use` and `sense`, as the reader's own or as those of `by`."""
    from explorer.ingest.inputs.readers.rows import cells_of
    from explorer.notebook.store import Notebook
    from explorer.reading.senses.model import find_senses
    from explorer.reading.senses.sheets import loaded
    from explorer.reading.trace import lens_of

    (name, rows), method = cells_of(table), Method.among(keywords)
    target, lens = _target(corpus, word, whole=True), lens_of(corpus, method)

    def change(scheme: Scheme) -> Scheme:
        changed = loaded(find_senses(corpus, target, None, scheme, lens), rows, name, by)
        return replace(changed, in_context=scheme.in_context or method.scorer == CONTEXT)

    Notebook(corpus).change_scheme(target.label, change)


def found_lines(corpus: Corpus, word: str, limit: int | None, keywords: Mapping[str, object]) -> Concordance:
    from explorer.reading.lines import find_lines

    wanted = Lines.among(keywords, within=filters_of(corpus, keywords))
    return find_lines(corpus, _target(corpus, word), wanted, _scheme(corpus, word), limit)


def found_shares(corpus: Corpus, word: str, keywords: Mapping[str, object]) -> Shares:
    from explorer.reading.senses.shares import find_shares

    return find_shares(corpus, _target(corpus, word), Sharing.among(keywords), _scheme(corpus, word))


def found_sheet(corpus: Corpus, word: str, keywords: Mapping[str, object]) -> Sheet:
    from explorer.reading.senses.sheets import find_sheet

    return find_sheet(corpus, _target(corpus, word), Tagging.among(keywords), _scheme(corpus, word))


def _target(corpus: Corpus, word: str, *, whole: bool = False) -> Target:
    from explorer.corpus.targets import resolve

    target = resolve(with_own_senses(corpus), word)
    return target.whole if whole else target


def _scheme(corpus: Corpus, word: str) -> Scheme:
    from explorer.notebook.store import Notebook

    return Notebook(corpus).scheme(_target(corpus, word, whole=True).label)
