"""The shape of a network: its central words, its cliques, and the way from one word to another."""

from dataclasses import replace
from itertools import pairwise
from typing import Any

import networkx as nx
from dash import Dash, Input, Output, dcc, html

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.network.ego import ego_graph, settled
from explorer.network.structure import CENTRALITIES, assign_centrality, cliques, shortest_path
from explorer.network.view import SETTINGS, View
from explorer.web.network.scene import requested_view
from explorer.web.serving.bounds import check_network, one_at_a_time
from explorer.web.shared.actions import action_button, drawer

_SHOWN = 6


def layout() -> html.Div:
    return html.Div([html.Section(id="structure"), dcc.Store(id="structure-request")], className="drawer")


def register(app: Dash, corpus: Corpus) -> None:
    @app.callback(
        Output("structure", "children"), Input("structure-request", "data"), prevent_initial_call=True
    )
    def show(request: dict[str, Any] | None) -> list[Any]:
        if not request:
            return []
        view = replace(requested_view(corpus, request["query"])[0], arrangement="merged")
        graph = ego_graph(corpus, view)
        return drawer(
            html.Article(
                [
                    html.H2("Paths, hubs and cliques"),
                    *_path(corpus, view, request["ends"]),
                    *_hubs(graph),
                    *_cliques(graph),
                ]
            )
        )


def _lit(words: list[str], label: str | None = None) -> html.Button:
    return action_button(label or ", ".join(words), "filter", {"word": words}, className="word-link")


def _path(corpus: Corpus, view: View, ends: list[str]) -> list[Any]:
    start, end = [*ends, "", ""][:2]
    boxes = [
        html.Label([label, dcc.Input(value, id=f"path-{label.lower()}")])
        for label, value in (("From", start), ("To", end))
    ]
    parts: list[Any] = [
        html.H3("Shortest path"),
        html.Div([*boxes, action_button("Find", "findPath", className="quiet")], className="path-form"),
    ]
    if not (start and end):
        return parts
    try:
        check_network(corpus, settled(corpus, view)[0].min_pair_count or 1)
        with one_at_a_time():
            words = shortest_path(corpus, view, start, end)
    except LexidriftError as error:
        return [*parts, html.P(str(error))]
    steps: list[Any] = words[:1]
    for pair in pairwise(words):
        steps += [
            action_button(
                "→", "choose", {"words": pair}, className="count", title="Read this link's sentences"
            ),
            pair[1],
        ]
    return [*parts, html.P(steps or "They are not connected at these thresholds.", id="path-found")]


def _hubs(graph: nx.Graph) -> list[Any]:
    parts: list[Any] = [html.H3("Most central")]
    for kind in CENTRALITIES:
        assign_centrality(graph, kind)
        values = nx.get_node_attributes(graph, "centrality")
        label = action_button(
            SETTINGS["size"].choices[kind],
            "change",
            {"size": kind},
            className="link",
            title="Size words by this",
        )
        parts.append(
            html.P(
                [label, " ", _lit(sorted(values, key=values.__getitem__, reverse=True)[:4])] if values else []
            )
        )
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
