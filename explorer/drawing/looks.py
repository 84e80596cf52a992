"""How nodes and edges look."""

import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import networkx as nx

from explorer.drawing import theme
from explorer.drawing.layout import Point

FONT = "Helvetica, Arial, Liberation Sans, sans-serif"
_TIP = 7
_GAP = (7, 6)


@lru_cache(maxsize=20_000)
def text_width(text: str) -> float:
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


def node_looks(graph: nx.Graph, colours: Mapping[int, str]) -> dict[str, dict[str, Any]]:
    """Each node's label, size and colours."""
    weights = {node: data.get("centrality", data.get("strength", 0)) for node, data in graph.nodes(data=True)}
    greatest, periods = max(weights.values()) or 1, len(graph.graph["periods"])
    return {
        node: _target(data, periods)
        if data["role"] == "target"
        else _neighbour(data, weights[node] / greatest, colours.get(data["community"], theme.UNCOLOURED))
        for node, data in graph.nodes(data=True)
    }


def _target(data: dict[str, Any], periods: int) -> dict[str, Any]:
    colour = theme.period_colour(data["period_number"] - 1, periods)
    return {
        "label": f"{data['word']}\n{data['period']}",
        "font": 15,
        "w": round(max(text_width(data["word"]), text_width(data["period"])) * 15 * 1.1 + 22),
        "h": 44,
        "colour": colour,
        "fill": colour if data["sentences"] else "#ffffff",
        "ink": "#ffffff" if data["sentences"] else colour,
    }


def _neighbour(data: dict[str, Any], weight: float, colour: str) -> dict[str, Any]:
    font = 12 + round((8 if "centrality" in data else 4) * weight)
    width = round(text_width(data["word"]) * font + 12)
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


def edge_look(
    looks: Mapping[str, Mapping[str, Any]], first: str, second: str, score: float
) -> dict[str, Any]:
    one, other = looks[first], looks[second]
    if "community" not in one or "community" not in other:
        kind, colour = "spoke", theme.tint((other if "community" in one else one)["colour"], 0.26)
    elif one["community"] == other["community"]:
        kind, colour = "inner", theme.tint(one["colour"], 0.6)
    else:
        kind, colour = "crossing", "#dcdee1"
    return {"kind": kind, "colour": colour, "width": round(min(0.5 + score / 5, 2.4), 1)}
