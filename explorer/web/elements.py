"""A laid-out graph as Cytoscape elements, and how they are drawn."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import networkx as nx

from explorer.network.layout import Point
from explorer.web import theme

FONT = "Helvetica, Arial, Liberation Sans, sans-serif"
_TIP = 7
_GAP = (7, 6)


@lru_cache(maxsize=20_000)
def _ems(text: str) -> float:
    """A generous guess at a label's width, since the browser's font cannot be measured from here."""
    width = 0.0
    for letter in text:
        if letter in "iljtfrI.,'-":
            width += 0.33
        elif letter in "mwMWжшщюыф" or unicodedata.east_asian_width(letter) == "W":
            width += 1.0 if letter > "\u1100" else 0.88
        elif not unicodedata.combining(letter):
            width += 0.74 if letter.isupper() else 0.58 if letter.isascii() else 0.64
    return width


def node_looks(graph: nx.Graph) -> dict[str, dict[str, Any]]:
    """Each node's label, size and colours."""
    strongest = max(strength for _, strength in graph.nodes(data="strength", default=0)) or 1
    return {
        node: _target(node, data) if data["role"] == "target" else _neighbour(data, strongest)
        for node, data in graph.nodes(data=True)
    }


def _target(node: str, data: dict[str, Any]) -> dict[str, Any]:
    colour = theme.PERIODS[data["side"]]
    return {
        "label": f"{node}\n{data['period']}",
        "font": 15,
        "w": round(max(_ems(node), _ems(data["period"])) * 15 * 1.1 + 22),
        "h": 44,
        "colour": colour,
        "fill": colour if data["sentences"] else "#ffffff",
        "ink": "#ffffff" if data["sentences"] else colour,
    }


def _neighbour(data: dict[str, Any], strongest: float) -> dict[str, Any]:
    font = 12 + round(4 * data["strength"] / strongest) if data["step"] == 1 else 12
    colour = theme.community_colour(data["community"])
    width = round(_ems(data["word"]) * font + 12)
    look = {"label": data["word"], "font": font, "w": width, "h": font + 8, "community": data["community"]}
    if point := {"earlier": -1, "later": 1}.get(data["side"]):  # A tag that points to its period.
        look["w"] += _TIP - 2
        neck = round(1 - 2 * _TIP / look["w"], 2) * point
        look["points"] = f"{-point} -1 {neck} -1 {point} 0 {neck} 1 {-point} 1"
    return look | {"colour": colour, "fill": theme.tint(colour, 0.24), "ink": theme.INK}


def boxes(looks: Mapping[str, Mapping[str, Any]]) -> dict[str, Point]:
    """The room that each node needs. It allows for a tag's tip, which may come and go while nodes hold still."""
    return {
        node: (look["w"] + _GAP[0] + (0 if "points" in look else _TIP - 2), look["h"] + _GAP[1])
        for node, look in looks.items()
    }


def elements(
    graph: nx.Graph, looks: Mapping[str, Mapping[str, Any]], positions: Mapping[str, Point]
) -> list[dict[str, Any]]:
    nodes = dict(graph.nodes(data=True))
    drawn: list[dict[str, Any]] = [
        {
            "data": {
                "id": node,
                "word": data["word"],
                "role": data["role"],
                "side": data["side"],
                **looks[node],
            },
            "position": {"x": positions[node][0], "y": positions[node][1]},
        }
        for node, data in nodes.items()
    ]
    for first, second, score in graph.edges(data="ppmi"):
        # The id follows from the ends alone: Cytoscape loses an edge whose id was another's.
        source, target = sorted((first, second))
        if nodes[first]["role"] == "target":
            kind, colour = "spoke", theme.tint(looks[first]["colour"], 0.26)
        elif nodes[first]["community"] == nodes[second]["community"]:
            kind, colour = "inner", theme.tint(looks[first]["colour"], 0.6)
        else:
            kind, colour = "crossing", "#dcdee1"
        width = round(min(0.5 + score / 5, 2.4), 1)
        edge = {"source": source, "target": target, "kind": kind, "colour": colour, "width": width}
        drawn.append({"data": {"id": f"{source}\t{target}", **edge}})
    return drawn


def _rule(selector: str, **style: Any) -> dict[str, Any]:
    return {"selector": selector, "style": {name.replace("_", "-"): value for name, value in style.items()}}


STYLESHEET = [
    _rule(
        "node",
        label="data(label)",
        width="data(w)",
        height="data(h)",
        shape="round-rectangle",
        font_size="data(font)",
        font_family=FONT,
        color="data(ink)",
        text_valign="center",
        min_zoomed_font_size=5,
        background_color="data(fill)",
        border_color="data(colour)",
        border_width=1,
        overlay_opacity=0,
    ),
    _rule(
        'node[role="neighbour"][side="earlier"]',
        shape="polygon",
        shape_polygon_points="data(points)",
        text_margin_x=2,
    ),
    _rule(
        'node[role="neighbour"][side="later"]',
        shape="polygon",
        shape_polygon_points="data(points)",
        text_margin_x=-2,
    ),
    _rule('node[side="shared"]', border_width=2),
    _rule('node[side="indirect"]', border_style="dotted"),
    _rule(
        'node[role="target"]',
        font_weight="bold",
        text_wrap="wrap",
        line_height=1.15,
        border_width=2,
        z_index=2,
    ),
    _rule("edge", curve_style="haystack", haystack_radius=0, width="data(width)", line_color="data(colour)"),
    _rule('edge[kind="inner"]', z_index=1),
    _rule(".faded", opacity=0.13),
    _rule("edge.raised", line_color="#6d7480", z_index=3),
    _rule("node.chosen", border_color=theme.INK, border_width=3),
    _rule("edge.chosen", line_color=theme.INK, width=3, z_index=4),
]
