"""A view's graph with everything needed to draw it."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import networkx as nx

from explorer.drawing import theme
from explorer.drawing.layout import Point, arrange
from explorer.drawing.looks import boxes, node_looks
from explorer.network.communities import UNGROUPED, assign_communities, community_words
from explorer.network.ego import Ego
from explorer.network.structure import assign_centrality
from explorer.network.table import Neighbours
from explorer.results import Command

# No reader drags a word this far, and rounding would keep the layout from finding it a free place.
_FARTHEST = 1e6
_LEGEND_WORDS = 3
_PANEL_GAP = 30


@dataclass(frozen=True)
class Seen:
    """What a page remembers of a node that it has drawn."""

    x: float
    y: float
    side: str
    shown: bool
    colour: str = ""


Memory = Mapping[str, Seen]


@dataclass(frozen=True, kw_only=True)
class Picture(Neighbours):
    looks: dict[str, dict[str, Any]]
    positions: dict[str, Point]

    @property
    def graph(self) -> nx.Graph:
        return self.ego.graph

    def command_for(self, kind: str) -> Command:
        """The one that prints the network, and not its table, as this kind of file."""
        return replace(self.command, verb="graph").making(kind)

    def legend(self) -> list[dict[str, Any]]:
        entries: dict[str, dict[str, Any]] = {}
        for nodes in community_words(self.graph).values():
            colour, words = self.looks[nodes[0]]["colour"], [self.graph.nodes[node]["word"] for node in nodes]
            name = "other words" if colour == theme.UNCOLOURED else ", ".join(words[:_LEGEND_WORDS])
            entries.setdefault(colour, {"name": name, "colour": colour, "size": 0})["size"] += len(words)
        return sorted(entries.values(), key=lambda entry: entry["colour"] == theme.UNCOLOURED)


def picture_of(
    ego: Ego, frame: Point = (900, 640), memory: Memory | None = None, *, placed: bool = True
) -> Picture:
    """Group, size and place the nodes. Those in `memory` keep their place, and their communities their colours."""
    graph, view = ego.graph, ego.view
    known = {node: seen for node, seen in (memory or {}).items() if node in graph}
    assign_communities(graph, view.communities)
    assign_centrality(graph, view.size)
    if not placed:
        return Picture(**vars(Neighbours.of(ego)), looks={}, positions={})
    # A word that has crossed from one period to the other gives up its place.
    places = {
        node: (seen.x, seen.y)
        for node, seen in known.items()
        if {seen.side, graph.nodes[node]["side"]} != {"earlier", "later"}
        and abs(seen.x) + abs(seen.y) < _FARTHEST
    }
    looks = node_looks(graph, _colours(graph, known))
    sizes, pinned = boxes(looks), {node: place for node, place in places.items() if known[node].shown}
    if view.arrangement == "apart" and not places:
        pinned = _side_by_side(graph, sizes, frame, view.layout)
    positions = arrange(graph, sizes, frame, view.layout, pinned=pinned, preferred=places)
    return Picture(**vars(Neighbours.of(ego)), looks=looks, positions=positions)


def _colours(graph: nx.Graph, known: Memory) -> dict[int, str]:
    """Each of the largest communities takes the colour that most of its words had, or else the first free one."""
    community = nx.get_node_attributes(graph, "community")
    coloured = sorted(set(community.values()) & set(range(len(theme.COMMUNITIES))))
    votes = Counter((community.get(node, UNGROUPED), seen.colour) for node, seen in known.items())
    colours: dict[int, str] = {}
    for number, colour in [*(pair for pair, _ in votes.most_common()), *product(coloured, theme.COMMUNITIES)]:
        if number in coloured and colour in theme.COMMUNITIES and colour not in colours.values():
            colours.setdefault(number, colour)
    return colours


def _side_by_side(graph: nx.Graph, sizes: Mapping[str, Point], frame: Point, layout: str) -> dict[str, Point]:
    """A grid of networks in reading order, each in a cell as large as the largest."""
    count = len(graph.graph["periods"])
    columns = count if count < 4 else math.ceil(math.sqrt(count))
    rows = math.ceil(count / columns)
    panels = []
    for panel in range(count):
        # A subgraph's nodes would come in another order in each process.
        part = nx.Graph(graph, periods=graph.graph["periods"][panel : panel + 1])
        part.remove_nodes_from([node for node, number in graph.nodes(data="panel") if number != panel])
        panels.append(
            arrange(part, sizes, (frame[0] / columns - _PANEL_GAP, frame[1] / rows - _PANEL_GAP), layout)
        )
    width, height = (
        _PANEL_GAP
        + max(2 * abs(at[axis]) + sizes[node][axis] for placed in panels for node, at in placed.items())
        for axis in (0, 1)
    )
    return {
        node: (
            x + (panel % columns - (columns - 1) / 2) * width,
            y + (panel // columns - (rows - 1) / 2) * height,
        )
        for panel, placed in enumerate(panels)
        for node, (x, y) in placed.items()
    }
