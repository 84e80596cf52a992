"""Centrality and cliques in a view."""

from collections.abc import Callable
from itertools import islice

import networkx as nx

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
