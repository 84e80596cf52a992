"""Calls on subcorpora, and the narrowing that every other call begins with."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from explorer.corpus.comparison import Narrowing
from explorer.settings import takes

if TYPE_CHECKING:
    import polars as pl

    from explorer.corpus.store import Corpus
    from explorer.corpus.targets import Target


def filters_of(corpus: Corpus, keywords: Mapping[str, object]) -> list[str]:
    """Those of `within`, with each name replaced by what it stands for."""
    if not (given := Narrowing.among(keywords).within):
        return []
    from explorer.notebook.store import Notebook

    return Notebook(corpus).filters(given)


def narrowed(corpus: Corpus, keywords: Mapping[str, object]) -> Corpus:
    from explorer.corpus.subcorpus import within

    return within(with_own_senses(corpus), filters_of(corpus, keywords))


def with_own_senses(corpus: Corpus) -> Corpus:
    """From here on, word@sense means a sense in the corpus's notebook, unless a page's request has said otherwise."""
    from explorer.corpus.targets import SENSES

    if not SENSES.get():
        SENSES.set(_own_sense)
    return corpus


def _own_sense(corpus: Corpus, target: Target, name: str) -> Target:
    from explorer.notebook.store import Notebook
    from explorer.reading.senses.queries import sense_target

    return sense_target(Notebook(corpus).scheme, corpus, target, name)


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
