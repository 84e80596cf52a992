"""The neighbour table: the graph's words as rows."""

from dataclasses import dataclass
from typing import Any

import networkx as nx
import polars as pl

from explorer.network.ego import Ego
from explorer.results import Command, Result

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


@dataclass(frozen=True, kw_only=True)
class Neighbours(Result):
    ego: Ego

    @classmethod
    def of(cls, ego: Ego) -> "Neighbours":
        """`ego` has its communities."""
        about = ego.graph.graph
        title = f"{', '.join(about['words'])}: {' and '.join(about['periods'])}"
        return cls(title=title, command=Command("graph", ego.view.words, ego.view.options()), ego=ego)

    def table(self) -> pl.DataFrame:
        return pl.DataFrame(neighbour_rows(self.ego.graph), _COLUMNS)
