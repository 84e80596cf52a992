"""The Network view."""

from typing import Any

from dash import html

from explorer.corpus.store import Corpus
from explorer.web.network import (
    canvas,
    controls,
    embeddings,
    evidence,
    neighbours,
    resistance,
    scene,
    standing,
    structure,
)
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Feature, Panel

#: They open under the neighbour table, each from a button with its label.
DRAWERS = (embeddings.PANEL, structure.PANEL)


def _drawer(panel: Panel, key: str) -> html.Div:
    close = action_button("×", "change", {key: None}, className="close", title="Close (Esc)")
    return html.Div([close, html.Div(panel.slot(), tabIndex=0)], className="drawer")


def _layout(_: Corpus, is_owner: bool) -> html.Div:
    tools = [
        action_button(resistance.PANEL.label, "change", {"resistance": 1}, className="link measure"),
        *(
            action_button(each.label, "change", {"drawer": each.name, "chosen": None}, className="link")
            for each in DRAWERS
        ),
    ]
    more = html.Details(
        [html.Summary("More measures"), html.Div(tools, className="tools-row")], className="measures"
    )
    verdict = [standing.PANEL.slot(), more, resistance.PANEL.slot("resistance")]
    beside = [
        html.Section(verdict, className="verdict", tabIndex=0),
        neighbours.layout(),
        _drawer(evidence.PANEL, "chosen"),
        *(_drawer(panel, "drawer") for panel in DRAWERS),
    ]
    named: dict[str, Any] = {"aria-label": "Neighbours and evidence"}
    return html.Div([canvas.layout(), html.Section(beside, className="beside", **named)], className="network")


FEATURE = Feature(
    "network",
    _layout,
    (scene.PANEL, standing.PANEL, resistance.PANEL, evidence.PANEL, *DRAWERS),
    controls.layout,
    controls.WATCHED,
)
