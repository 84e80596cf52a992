"""All that one redraw needs, from the view that the browser asks for and what it has on screen."""

from dataclasses import replace
from typing import Any

import networkx as nx

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError, UnknownWordError
from explorer.network.communities import assign_communities, community_words
from explorer.network.ego import ego_graph
from explorer.network.layout import arrange
from explorer.network.notes import Note, notes_on
from explorer.network.table import neighbour_rows
from explorer.network.view import View
from explorer.web import theme
from explorer.web.elements import boxes, elements, node_looks
from explorer.web.search import opening_words, split_query

DISPLAY_CAP = 250
_MOST_LINKS = 20
_LEGEND_WORDS = 3


def requested_view(corpus: Corpus, query: str) -> tuple[View, list[str]]:
    """The view in a URL, within what a page can draw."""
    view, problems = View.from_query(query)
    words = [word for typed in view.words for word in split_query(corpus, typed)]
    cap = min(view.max_nodes or DISPLAY_CAP, DISPLAY_CAP)
    words = words or opening_words(corpus)[:1]
    return replace(view, words=tuple(words), max_nodes=cap, links=min(view.links, _MOST_LINKS)), problems


def compose(corpus: Corpus, request: dict[str, Any]) -> dict[str, Any]:
    """`request` has the view's `query`, the `frame` in pixels, and the `memory` of nodes drawn so far."""
    try:
        view, problems = requested_view(corpus, request["query"])
        graph = ego_graph(corpus, view)
    except UnknownWordError as error:
        fixes = [
            {
                "label": word,
                "changes": {"word": [word if typed == error.word else typed for typed in view.words]},
            }
            for word in error.suggestions
        ]
        return _refusal(
            f"“{error.word}” does not occur in this corpus.{' Did you mean' if fixes else ''}", fixes
        )
    except LexidriftError as error:
        return _refusal(str(error), [{"label": "Start again", "changes": {"word": None, "split": None}}])

    memory = {node: seen for node, seen in request["memory"].items() if node in graph}
    assign_communities(
        graph, view.communities, {node: seen.get("community", -1) for node, seen in memory.items()}
    )
    # A word that has crossed from one period to the other gives up its place.
    places = {
        node: (seen["x"], seen["y"])
        for node, seen in memory.items()
        if {seen["side"], graph.nodes[node]["side"]} != {"earlier", "later"}
    }
    looks = node_looks(graph)
    width, height = (max(side, 200) for side in request["frame"])
    pinned = {node: place for node, place in places.items() if memory[node]["shown"]}
    positions = arrange(graph, boxes(looks), (width, height), pinned=pinned, preferred=places)
    return {
        "elements": elements(graph, looks, positions),
        "words": graph.graph["words"],
        "periods": graph.graph["periods"],
        "settings": graph.graph["settings"],
        "notes": [_note(note) for note in [*map(Note, problems), *notes_on(corpus, graph)]],
        "legend": _legend(graph),
        "rows": _rows(graph),
    }


def _refusal(text: str, fixes: list[dict[str, Any]]) -> dict[str, Any]:
    return {"refused": True, "notes": [{"text": text, "fixes": fixes}]}


def _note(note: Note) -> dict[str, Any]:
    return {
        "text": note.text,
        "fixes": [{"label": note.remedy, "changes": note.changes}] if note.remedy else [],
    }


def _legend(graph: nx.Graph) -> list[dict[str, Any]]:
    entries: dict[str, dict[str, Any]] = {}
    for community, words in community_words(graph).items():
        colour = theme.community_colour(community)
        name = "other words" if colour == theme.UNCOLOURED else ", ".join(words[:_LEGEND_WORDS])
        entry = entries.setdefault(colour, {"name": name, "colour": colour, "size": 0})
        entry["size"] += len(words)
    return sorted(entries.values(), key=lambda entry: entry["colour"] == theme.UNCOLOURED)


def _rows(graph: nx.Graph) -> list[dict[str, Any]]:
    return [row | {"colour": theme.community_colour(row["community"])} for row in neighbour_rows(graph)]
