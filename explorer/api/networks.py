"""Calls on networks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from explorer.api.subcorpora import narrowed
from explorer.corpus.comparison import Narrowing
from explorer.network.view import View
from explorer.settings import takes

if TYPE_CHECKING:
    import networkx as nx
    import polars as pl

    from explorer.corpus.store import Corpus
    from explorer.network.table import Neighbours


def view_of(words: str | Iterable[str], keywords: Mapping[str, object]) -> View:
    return View.among(keywords, words=(words,) if isinstance(words, str) else tuple(words))


def found_neighbours(
    corpus: Corpus, words: str | Iterable[str], keywords: Mapping[str, object]
) -> Neighbours:
    from explorer.network.communities import assign_communities
    from explorer.network.ego import ego_graph
    from explorer.network.structure import assign_centrality
    from explorer.network.table import Neighbours

    ego = ego_graph(corpus, view := view_of(words, keywords))
    assign_communities(ego.graph, view.communities)
    assign_centrality(ego.graph, view.size)
    return Neighbours.of(ego)


@takes(View, Narrowing)
def graph(corpus: Corpus, words: str | Iterable[str], **keywords: object) -> nx.Graph:
    """The network around `words` in two periods, with its communities.

    >>> from explorer import open_corpus
    >>> graph(open_corpus("demo"), "energy", split=1920).has_edge("energy_c2", "solar")
    True
    """
    return found_neighbours(narrowed(corpus, keywords), words, keywords).ego.graph


@takes(View, Narrowing)
def neighbours(corpus: Corpus, words: str | Iterable[str], **keywords: object) -> pl.DataFrame:
    """The words of `graph`, with their pPMI and shared sentences in each period."""
    return found_neighbours(narrowed(corpus, keywords), words, keywords).table()


@takes(View, Narrowing)
def differences(corpus: Corpus, words: str | Iterable[str], **keywords: object) -> pl.DataFrame:
    """Neighbours lost, kept and gained between a word's first and last period, or between two words."""
    from explorer.network.differences import find_differences

    return find_differences(narrowed(corpus, keywords), view_of(words, keywords)).table()


@takes(View, Narrowing)
def path(corpus: Corpus, start: str, end: str, **keywords: object) -> list[str]:
    """The shortest way from one word to another through the whole network; empty if there is none."""
    from explorer.network.paths import shortest_path

    return shortest_path(narrowed(corpus, keywords), view_of(start, keywords), start, end)
