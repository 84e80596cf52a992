"""The shape of a network: its central words, its cliques, and the way from one word to another."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import networkx as nx
from dash import html

from explorer.errors import LexidriftError
from explorer.network.ego import ego_graph, settled
from explorer.network.paths import shortest_path
from explorer.network.structure import CENTRALITIES, cliques, hubs
from explorer.network.view import SETTINGS, View
from explorer.web.serving.bounds import check_network, one_at_a_time
from explorer.web.shared.actions import action_button, box
from explorer.web.shared.address import DRAWN
from explorer.web.shared.panel import Panel, Reply, Visit

_SHOWN = 6


def _show(visit: Visit) -> Reply:
    view = replace(visit.address.view, arrangement="merged")
    graph = ego_graph(visit.corpus, view).graph
    return Reply([html.Article([html.H2(PANEL.label), *_path(visit, view), *_hubs(graph), *_cliques(graph)])])


def _lit(words: list[str], label: str | None = None) -> html.Button:
    return action_button(label or ", ".join(words), "filter", {"word": words}, className="word-link")


def _path(visit: Visit, view: View) -> list[Any]:
    corpus, (start, end) = visit.corpus, [*visit.address.place.path, "", ""][:2]
    boxes = [
        box(label, "path", text, id=f"path-{label.lower()}") for label, text in (("From", start), ("To", end))
    ]
    parts: list[Any] = [
        html.H3("Shortest path"),
        html.Div([*boxes, action_button("Find", "submit", "path", className="quiet")], className="path-form"),
    ]
    if not (start and end):
        return parts
    try:
        check_network(corpus, settled(corpus, view)[0].min_pair_count or 1, visit.bounds.pairs)
        with one_at_a_time():
            words = shortest_path(corpus, view, start, end)
    except LexidriftError as error:
        return [*parts, html.P(str(error))]
    steps: list[Any] = words[:1]
    for pair in pairwise(words):
        steps += [
            action_button(
                "→", "change", {"chosen": pair}, className="count", title="Read this link's sentences"
            ),
            pair[1],
        ]
    return [*parts, html.P(steps or "They are not connected at these thresholds.", id="path-found")]


def _hubs(graph: nx.Graph) -> list[Any]:
    parts: list[Any] = [html.H3("Most central")]
    for kind in CENTRALITIES:
        words = hubs(graph, kind)[:4]
        label = action_button(
            SETTINGS["size"].choices[kind],
            "change",
            {"size": kind},
            className="link",
            title="Size words by this",
        )
        parts.append(html.P([label, " ", _lit(words)] if words else []))
    return parts


def _cliques(graph: nx.Graph) -> list[Any]:
    found = cliques(graph)
    heading = html.H3(
        [
            "Cliques",
            html.Small(
                f" words that are all linked to each other; {min(len(found), _SHOWN)} of {len(found):,}"
            ),
        ]
    )
    return [heading, *(html.P(_lit(words)) for words in found[:_SHOWN])]


PANEL = Panel("structure", _show, (*DRAWN, "path"), ("drawer", "structure"), "Paths, hubs and cliques")
