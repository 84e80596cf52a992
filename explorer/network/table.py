"""The neighbour table: the graph's words as rows."""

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
}


def neighbour_table(graph: nx.Graph) -> pl.DataFrame:
    """A row for each neighbour in a graph, the strongest first."""
    rows = [
        [data[column] for column in _COLUMNS]
        for _, data in graph.nodes(data=True)
        if data["role"] == "neighbour"
    ]
    table = pl.DataFrame(rows, _COLUMNS, orient="row")
    return table.sort("step", "strength", descending=[False, True], maintain_order=True)
