"""Calls on subcorpora, and the narrowing that every other call begins with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from explorer.corpus.comparison import Narrowing
from explorer.settings import takes

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus


def filters_of(corpus: Corpus, keywords: Mapping[str, object]) -> list[str]:
    """Those of `within`, with each name replaced by what it stands for."""
    if not (given := Narrowing.among(keywords).within):
        return []
    from explorer.notebook.store import Notebook

    return Notebook(corpus).filters(given)


def narrowed(corpus: Corpus, keywords: Mapping[str, object]) -> Corpus:
    from explorer.corpus.subcorpus import within

    return within(corpus, filters_of(corpus, keywords))


@takes()
def subcorpora(corpus: Corpus) -> pl.DataFrame:
    """The named subcorpora: each one's `name` and `filter`."""
    import polars as pl

    from explorer.notebook.store import Notebook

    return pl.DataFrame(
        [*Notebook(corpus).subcorpora().items()], {"name": pl.String, "filter": pl.String}, orient="row"
    )


@takes()
def name_subcorpus(corpus: Corpus, name: str, within: str) -> None:
    """Keep the filter `within` in the corpus's notebook, so that `name` can stand for it."""
    from explorer.notebook.entries import named_subcorpus
    from explorer.notebook.store import Notebook

    Notebook(corpus).add(named_subcorpus(corpus, name, within))
