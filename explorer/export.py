"""Graphs and tables as text for other programs."""

import json
import re
from collections.abc import Callable

import networkx as nx
import polars as pl
import polars.selectors as cs

# XML cannot hold these, and a terminal would obey them.
_CONTROL = r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]"


def delimited(
    table: pl.DataFrame, separator: str = "\t", *, header: bool = True, decimals: int | None = None
) -> str:
    """A table as TSV or CSV, one row a line. A cell that a spreadsheet would run gets an apostrophe first."""
    text = cs.string().str.replace_all(r"\s+", " ").str.replace_all(_CONTROL, "\ufffd")
    return table.with_columns(text.str.replace(r"^( ?[=+\-@])", "'$1")).write_csv(
        separator=separator, include_header=header, float_precision=decimals
    )


def _json(graph: nx.Graph) -> str:
    return json.dumps(nx.node_link_data(graph, edges="edges"), ensure_ascii=False) + "\n"


def _csv(graph: nx.Graph) -> str:
    rows = [(first, second, data["ppmi"], data["count"]) for first, second, data in graph.edges(data=True)]
    schema = {"source": pl.String, "target": pl.String, "ppmi": pl.Float64, "count": pl.Int64}
    return delimited(pl.DataFrame(rows, schema, orient="row"), ",")


def _xml(generate: Callable[[nx.Graph], list[str]]) -> Callable[[nx.Graph], str]:
    def write(graph: nx.Graph) -> str:
        flat = graph.copy()
        # Both formats hold plain values only, and Gephi sizes edges by `weight`.
        flat.graph = {"name": json.dumps(graph.graph, ensure_ascii=False)}
        nx.set_edge_attributes(flat, nx.get_edge_attributes(graph, "ppmi"), "weight")
        body = re.sub(_CONTROL, "\ufffd", "\n".join(generate(flat)))
        return f'<?xml version="1.0" encoding="UTF-8"?>\n{body}\n'

    return write


GRAPH_FORMATS: dict[str, Callable[[nx.Graph], str]] = {
    "json": _json,
    "gexf": _xml(nx.generate_gexf),
    "graphml": _xml(nx.generate_graphml),
    "csv": _csv,
}


#: Each shared task's answer layout: the column that it holds, and its separator.
ANSWER_FORMATS = {"task1": ("changed", "\t"), "task2": ("score", "\t"), "diacr-ita": ("changed", " ")}


def answer(scores: pl.DataFrame, layout: str) -> str:
    """Scores as a shared task's answer file. Those need every word, so an unscored one counts as least changed."""
    column, separator = ANSWER_FORMATS[layout]
    least = pl.col(column).min().fill_null(0) if column == "score" else 0
    return delimited(scores.select("word", pl.col(column).fill_null(least)), separator, header=False)
