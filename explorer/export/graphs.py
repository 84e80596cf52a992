"""Graphs as node-link JSON, GEXF, GraphML, an edge list, or an SVG figure."""

import json
import re
from collections.abc import Callable
from itertools import product
from xml.etree import ElementTree

import networkx as nx
import polars as pl
from networkx.readwrite.gexf import GEXFWriter
from networkx.readwrite.graphml import GraphMLWriter

from explorer.drawing.picture import Picture
from explorer.drawing.svg import svg_figure
from explorer.export.tables import CONTROL, delimited

# A GraphML id is an XML name token. Validators differ on the rarer letters, so those are spelled out too.
_UNFIT_FOR_GRAPHML = r"[^-._0-9A-Za-zÀ-ÖØ-öø-ÿΑ-ΡΣ-ώЁА-яё]"


def _json(picture: Picture, source: str) -> str:
    return json.dumps(nx.node_link_data(picture.graph, edges="edges"), ensure_ascii=False) + "\n"


def _csv(picture: Picture, source: str) -> str:
    rows = [
        (first, second, data["ppmi"], data["count"]) for first, second, data in picture.graph.edges(data=True)
    ]
    schema = {"source": pl.String, "target": pl.String, "ppmi": pl.Float64, "count": pl.Int64}
    return delimited(pl.DataFrame(rows, schema, orient="row"), ",")


def _for_gephi(picture: Picture, unfit: str, *, nested: bool) -> nx.Graph:
    """GEXF keeps places and colours in `viz`. In GraphML, Gephi reads the attributes x, y, r, g, b and size.

    In a node's id, an `unfit` character becomes its code between colons: free:20:trade_c1.
    """
    ids = {node: re.sub(f":|{unfit}", lambda found: f":{ord(found[0]):x}:", node) for node in picture.graph}
    graph = nx.relabel_nodes(picture.graph, ids)
    graph.graph = {}
    nx.set_edge_attributes(graph, nx.get_edge_attributes(graph, "ppmi"), "weight")
    for node, name in ids.items():
        (x, y), look = picture.positions[node], picture.looks[node]
        colour = dict(zip("rgb", bytes.fromhex(look["colour"][1:]), strict=True))
        place, size = {"x": x, "y": -y}, look["h"] / 2  # Gephi's y runs upwards.
        viz = {"color": colour | {"a": 1.0}, "position": place | {"z": 0.0}, "size": size}
        data = graph.nodes[name]
        data["side"] = picture.ego.sides.get(data["side"], data["side"])
        for (side, called), figure in product(picture.ego.sides.items(), ("ppmi", "count")):
            if f"{side}_{figure}" in data:
                data[f"{called}_{figure}"] = data.pop(f"{side}_{figure}")
        data.update(
            {"viz": viz} if nested else {**colour, **place, "size": size},
            label=" ".join(look["label"].split()),
        )
    return graph


def _description(picture: Picture, source: str) -> str:
    return f"{source} Settings: {json.dumps(picture.graph.graph['settings'], ensure_ascii=False)}"


def _xml(root: ElementTree.Element) -> str:
    ElementTree.indent(root)
    text = re.sub(CONTROL, "\ufffd", ElementTree.tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'


def _gexf(picture: Picture, source: str) -> str:
    root = GEXFWriter(_for_gephi(picture, CONTROL, nested=True)).xml
    del root.find("graph").attrib["name"]  # networkx writes one, which GEXF does not allow.
    ElementTree.SubElement(root.find("meta"), "description").text = _description(picture, source)
    return _xml(root)


def _graphml(picture: Picture, source: str) -> str:
    graph = _for_gephi(picture, _UNFIT_FOR_GRAPHML, nested=False)
    graph.name = _description(picture, source)
    # Gephi names its columns after the keys' ids. Each needs a single type, and edges may not share one with nodes.
    root = GraphMLWriter(graph, named_key_ids=True, infer_numeric_types=True).xml
    taken = {key.get("id") for key in root.iterfind("key[@for='node']")}
    for path, attribute in (("key[@for='edge']", "id"), ("graph/edge/data", "key")):
        for element in root.iterfind(path):
            if (name := element.get(attribute)) in taken:
                element.set(attribute, f"edge_{name}")
    return _xml(root)


GRAPH_FORMATS: dict[str, Callable[[Picture, str], str]] = {
    "json": _json,
    "gexf": _gexf,
    "graphml": _graphml,
    "csv": _csv,
    "svg": lambda picture, source: re.sub(CONTROL, "\ufffd", svg_figure(picture, source)),
}
