"""The neighbour table: the graph's words as rows."""

from typing import Any

import networkx as nx
import polars as pl

_COLUMNS = {
    "word": pl.String,
    "side": pl.String,
    "community": pl.Int64,
    "step": pl.Int64,
    "earlier_ppmi": pl.Float64,
    "earlier_count": pl.Int64,
    "later_ppmi": pl.Float64,
    "later_count": pl.Int64,
    "strength": pl.Float64,
    "centrality": pl.Float64,
}


def neighbour_rows(graph: nx.Graph) -> list[dict[str, Any]]:
    """A row for each neighbour in a graph, the strongest first."""
    # Side by side, a shared word has two nodes.
    neighbours = {
        data["word"]: data for _, data in graph.nodes(data=True) if data["role"] == "neighbour"
    }.values()
    ranked = sorted(neighbours, key=lambda data: (data["step"], -data["strength"]))
    return [{column: data.get(column) for column in _COLUMNS} for data in ranked]


def neighbour_table(graph: nx.Graph) -> pl.DataFrame:
    return pl.DataFrame(neighbour_rows(graph), _COLUMNS)
