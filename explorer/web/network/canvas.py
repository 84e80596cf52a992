"""The graph, with its notes and legend. assets/network/ shows each scene in them."""

from typing import Any

import dash_cytoscape as cyto
from dash import html

from explorer.web.network.elements import STYLESHEET
from explorer.web.shared.actions import action_button, export_buttons
from explorer.web.shared.tabs import subtabs

_SIDES = {"earlier": "earlier only", "shared": "both periods", "later": "later only"}
_KEY = (
    "Words that share the target's sentences. Larger type and a thicker line mean a stronger link, and a dotted box "
    "a link through another word. Each colour is a group that goes together:"
)


def layout() -> html.Section:
    graph = cyto.Cytoscape(
        id="graph",
        elements=[],
        stylesheet=STYLESHEET,
        layout={"name": "preset", "fit": False},
        autoRefreshLayout=False,
        autounselectify=True,
        minZoom=0.15,
        maxZoom=4,
        style={"position": "absolute", "inset": 0},
    )
    sides = [
        action_button(name, "filter", {"side": side}, className=f"side-key {side}")
        for side, name in _SIDES.items()
    ]
    tools: list[Any] = [
        action_button("−", "zoom", 0.8, title="Zoom out"),
        action_button("+", "zoom", 1.25, title="Zoom in"),
        action_button("Fit", "fit", title="Show the whole network"),
        action_button("Rearrange", "rearrange", title="Lay out and group the words afresh"),
    ]
    exports = [
        html.Strong("Figure"),
        export_buttons("scene", {"svg": "SVG", "png": "PNG for print"}),
        html.Strong("For Gephi"),
        export_buttons("scene", {"gexf": "GEXF", "graphml": "GraphML"}),
        html.Strong("Neighbour table"),
        export_buttons("scene"),
    ]
    tools.append(html.Details([html.Summary("Export"), html.Div(exports)], className="export-menu"))
    return html.Section(
        className="canvas",
        children=[
            subtabs("Network"),
            html.Div(
                [html.Div(sides, className="sides"), html.Div(tools, className="tools")], className="toolbar"
            ),
            html.Div([graph, html.Div(id="notes", role="status")], id="stage"),
            html.Div(id="scrubber", hidden=True),
            html.Div([html.P(_KEY, className="help"), html.Div(id="legend")], className="key"),
        ],
    )
