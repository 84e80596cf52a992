"""The word's scores in plain words, beside its graph."""

import math
from typing import Any

from dash import ClientsideFunction, Dash, Input, Output, dcc, html

from explorer.change.scorers.distances import degree_parts, path_distances, resistance_distances
from explorer.change.scorers.resistance import UNCONNECTED, target_network
from explorer.change.scoring import Scoring
from explorer.change.standing import Standing, standing
from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.network.association import Associations, associations
from explorer.network.view import MAX_TARGETS
from explorer.web.serving.bounds import check_network, one_at_a_time
from explorer.web.shared.actions import action_button
from explorer.web.shared.quotes import lines_button


def layout(*, is_owner: bool) -> html.Section:
    return html.Section(
        [
            html.Div(id="standing"),
            html.Div(id="resistance"),
            html.Div(
                [
                    # It takes a core for half a second, so a shared server measures it only when asked.
                    action_button("Resistance", "followResistance", className="link", hidden=is_owner),
                    action_button("Compare its embeddings", "openDrawer", "embeddings", className="link"),
                    action_button("Paths, hubs and cliques", "openDrawer", "structure", className="link"),
                ],
                className="tools-row",
            ),
            dcc.Store(id="standing-request"),
            dcc.Store(id="resistance-request"),
        ],
        className="verdict",
    )


def register(app: Dash, corpus: Corpus) -> None:
    @app.callback(
        Output("standing", "children"), Input("standing-request", "data"), prevent_initial_call=True
    )
    def describe(view: dict[str, Any]) -> list[html.P]:
        network = associations(corpus, view["words"][:MAX_TARGETS], view["when"])
        ends = timeline(corpus).ends(view["when"])
        return [
            _in_words(word.label, standing(corpus, ends, word), are_groups=ends[0].is_group)
            for word in network.words
        ]

    @app.callback(
        Output("resistance", "children"), Input("resistance-request", "data"), prevent_initial_call=True
    )
    def measure(view: dict[str, Any]) -> list[html.P]:
        network = associations(corpus, view.pop("words")[:MAX_TARGETS], view.pop("when"))
        try:
            check_network(corpus, view["min_pair_count"])
            with one_at_a_time():
                return _distances(network, Scoring(**view))
        except LexidriftError as error:
            return [html.P(f"No resistance distance. {error}")]

    for panel in ("standing", "resistance"):
        app.clientside_callback(ClientsideFunction("lexidrift", "answered"), Input(panel, "children"))


def _in_words(word: str, found: Standing, *, are_groups: bool) -> html.P:
    if found.reason:
        return html.P([html.Strong(word), f" has too little evidence for a score: {found.reason}."])
    if found.low <= 0:
        verdict = " shows no clear change."
    elif found.beats is None:
        verdict = " is used differently in the two periods."
    elif found.beats >= 0.5:
        verdict = f" changed more than {min(found.beats, 0.99):.0%} of words this frequent."
    else:
        verdict = f" changed less than {min(1 - found.beats, 0.99):.0%} of words this frequent."
    if are_groups:  # Parties do not change into each other.
        verdict = (
            verdict.replace("changed", "differs")
            .replace("clear change", "clear difference")
            .replace("periods", "groups")
        )
    figures = f"Change score {found.score:.2f} (95% interval {found.low:.2f} to {found.high:.2f})"
    return html.P([html.Strong(word), verdict, html.Small(lines_button(figures, word, "count"))])


def _distances(network: Associations, scoring: Scoring) -> list[html.P]:
    matrix, pairs = target_network(network, scoring)
    measured = (measure(matrix, pairs) for measure in (resistance_distances, degree_parts, path_distances))
    lines = []
    for word, resistance, degree, path in zip(network.words, *measured, strict=True):
        name = f"{word.label}: " if len(network.words) > 1 else ""
        if math.isnan(resistance):
            text = f"No resistance distance: {UNCONNECTED}"
        else:
            text = f"Resistance {resistance:.3g} (degree part {degree:.3g}), shortest path {path:.2f}"
        lines.append(
            html.P(
                name + text, title="UCD-Net's distances between the two periods, at the present thresholds"
            )
        )
    return lines
