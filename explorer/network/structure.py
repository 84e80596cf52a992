"""Centrality and cliques in a view, and the shortest path through the whole network."""

from collections.abc import Callable
from itertools import islice

import networkx as nx
import numpy as np
from scipy import sparse

from explorer.corpus.periods import together
from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.errors import LexidriftError
from explorer.network.ego import settled
from explorer.network.separate import network_of, separate_networks
from explorer.network.view import View
from explorer.network.whole import whole_network

_CLIQUES_EXAMINED = 20_000
_BETWEENNESS_SOURCES = 300

CENTRALITIES: dict[str, Callable[[nx.Graph], dict[str, float]]] = {
    "degree": lambda graph: dict(graph.degree),
    "betweenness": lambda graph: nx.betweenness_centrality(
        graph, min(len(graph), _BETWEENNESS_SOURCES), seed=1
    ),
    "pagerank": lambda graph: nx.pagerank(graph, weight="ppmi"),
}


def _neighbours(graph: nx.Graph) -> nx.Graph:
    """Without the targets, which touch everything."""
    among = graph.copy()
    among.remove_nodes_from([node for node, role in graph.nodes(data="role") if role == "target"])
    return among


def assign_centrality(graph: nx.Graph, kind: str) -> None:
    if kind in CENTRALITIES and len(among := _neighbours(graph)):
        nx.set_node_attributes(
            graph, {node: float(value) for node, value in CENTRALITIES[kind](among).items()}, "centrality"
        )


def hubs(graph: nx.Graph, kind: str) -> list[str]:
    """The neighbours from the most central down."""
    values = CENTRALITIES[kind](among) if len(among := _neighbours(graph)) else {}
    return sorted(values, key=values.__getitem__, reverse=True)


def cliques(graph: nx.Graph) -> list[list[str]]:
    """Groups of three or more neighbours that are all linked to each other, the largest first."""
    found = (sorted(members) for members in islice(nx.find_cliques(_neighbours(graph)), _CLIQUES_EXAMINED))
    return sorted(
        (members for members in found if len(members) > 2), key=lambda members: (-len(members), members)
    )


def shortest_path(corpus: Corpus, view: View, start: str, end: str) -> list[str]:
    """The words from `start` to `end` in the network of the view's periods; empty if there is no way."""
    view, network = settled(corpus, view)
    chosen = together(network.periods)
    ends = [resolve(corpus, query).lemma for query in (start, end)]
    for query, word in zip((start, end), ends, strict=True):
        if word is None or not corpus.vocabulary.is_context[word]:
            raise LexidriftError(
                f"“{query}” is a phrase, a pattern, a stop word or too rare, so it is not in the network."
            )
    matrix = whole_network(
        separate_networks(corpus, (), (chosen,))[0] if view.periods else network_of(corpus, [], []),
        min_ppmi=view.min_ppmi,
        min_count=view.min_pair_count or 1,
        rank=view.rank,
        measure=view.measure,
    )
    matrix.data = 1 / matrix.data
    lengths, before = sparse.csgraph.dijkstra(matrix, indices=ends[1], return_predecessors=True)
    if np.isinf(lengths[ends[0]]):
        return []
    path = [ends[0]]
    while path[-1] != ends[1]:
        path.append(int(before[path[-1]]))
    return corpus.vocabulary.spell(np.array(path))
