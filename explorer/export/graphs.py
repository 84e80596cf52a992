"""Graphs as node-link JSON, GEXF, GraphML, an edge list, or an SVG figure."""

import json
import re
from collections.abc import Callable

import networkx as nx
import polars as pl

from explorer.drawing.picture import Picture
from explorer.drawing.svg import svg_figure
from explorer.export.tables import CONTROL, delimited


def _json(picture: Picture, source: str) -> str:
    return json.dumps(nx.node_link_data(picture.graph, edges="edges"), ensure_ascii=False) + "\n"


def _csv(picture: Picture, source: str) -> str:
    rows = [
        (first, second, data["ppmi"], data["count"]) for first, second, data in picture.graph.edges(data=True)
    ]
    schema = {"source": pl.String, "target": pl.String, "ppmi": pl.Float64, "count": pl.Int64}
    return delimited(pl.DataFrame(rows, schema, orient="row"), ",")


def _for_gephi(picture: Picture, source: str, *, nested: bool) -> nx.Graph:
    """GEXF keeps places and colours in `viz`. In GraphML, Gephi reads the attributes x, y, r, g, b and size."""
    graph = picture.graph.copy()
    graph.graph = {
        "name": f"{source} Settings: {json.dumps(picture.graph.graph['settings'], ensure_ascii=False)}"
    }
    nx.set_edge_attributes(graph, nx.get_edge_attributes(graph, "ppmi"), "weight")
    for node, data in graph.nodes(data=True):
        (x, y), look = picture.positions[node], picture.looks[node]
        colour = dict(zip("rgb", bytes.fromhex(look["colour"][1:]), strict=True))
        place, size = {"x": x, "y": -y}, look["h"] / 2  # Gephi's y runs upwards.
        viz = {"color": colour | {"a": 1.0}, "position": place | {"z": 0.0}, "size": size}
        data.update(
            {"viz": viz} if nested else {**colour, **place, "size": size},
            label=" ".join(look["label"].split()),
        )
    return graph


def _xml(text: str) -> str:
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + re.sub(CONTROL, "\ufffd", text) + "\n"


GRAPH_FORMATS: dict[str, Callable[[Picture, str], str]] = {
    "json": _json,
    "gexf": lambda picture, source: _xml(
        "\n".join(nx.generate_gexf(_for_gephi(picture, source, nested=True)))
    ),
    "graphml": lambda picture, source: _xml(
        "\n".join(nx.generate_graphml(_for_gephi(picture, source, nested=False), named_key_ids=True))
    ),
    "csv": _csv,
    "svg": lambda picture, source: re.sub(CONTROL, "\ufffd", svg_figure(picture, source)),
}
