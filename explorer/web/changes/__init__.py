"""The Changes view: which words changed, across the whole vocabulary or a list."""

from dash import Input, dcc, html

from explorer.corpus.store import Corpus
from explorer.web.changes import controls, finding, ranking, table
from explorer.web.shared.actions import export_buttons
from explorer.web.shared.figures import plot
from explorer.web.shared.panel import Feature
from explorer.web.shared.tabs import subtabs


def _layout(corpus: Corpus, is_owner: bool) -> html.Div:
    finder = dcc.Input(id="find", placeholder="Filter the words", autoComplete="off", spellCheck=False)
    listing = html.Section(
        className="listing",
        children=[
            subtabs("What changed"),
            html.Header(
                [
                    ranking.PANEL.slot(),
                    html.Label([html.Span("Filter", className="unseen"), finder]),
                ]
            ),
            html.Div(table.layout(), className="grid"),
        ],
    )
    plots = html.Section(
        className="plots",
        children=[
            finding.PANEL.slot(),
            html.H2(["Where change begins", html.Small("cut-off")]),
            html.P(
                "Purple words changed, and grey ones did not. Drag the handle to move the cut-off.",
                className="help",
            ),
            plot("score-histogram", height=130),
            html.Div(
                dcc.Slider(0, 1, 0.01, id="cut", value=0, marks=None, allow_direct_input=False),
                className="cut",
            ),
            html.H2("Change against frequency"),
            html.P(
                "A trustworthy score does not simply follow frequency. The dotted line is the cut-off.",
                className="help",
            ),
            plot("score-scatter", height=250),
            export_buttons(ranking.PANEL.name),
            html.Section(id="agreement"),
        ],
    )
    return html.Div([listing, plots], className="changes")


_WATCHED = [
    *controls.WATCHED,
    Input("cut", "value"),
    Input("score-scatter", "clickData"),
]
FEATURE = Feature(
    "changes", _layout, [ranking.PANEL, finding.PANEL, finding.REVIEW], controls.layout, _WATCHED
)
