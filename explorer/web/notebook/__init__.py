"""The Notebook view. assets/notebook/ draws it, since a note must not be redrawn while it is typed."""

from dash import html

from explorer.corpus.store import Corpus
from explorer.web.notebook import entries, keeping
from explorer.web.shared.actions import action_button
from explorer.web.shared.panel import Feature


def _layout(corpus: Corpus, is_owner: bool) -> html.Div:
    tools = [
        action_button("Add a note", "addNote", className="quiet"),
        action_button("Export the report", "exportReport", className="quiet"),
    ]
    heading = html.Div([html.H2("Notebook"), *tools], className="heading")
    where = html.P(
        "This notebook is kept in your browser, where nobody else sees it. Export the report to keep a copy.",
        className="help",
        hidden=is_owner,
    )
    return html.Div(
        html.Div(
            [
                heading,
                where,
                html.P(id="fragile", role="status"),
                html.Div(id="notebook-failure", className="failure", role="alert"),
                html.Div(id="entries"),
                html.Details([html.Summary(), html.Div(id="binned")], id="bin", hidden=True),
            ]
        ),
        className="notebook",
    )


FEATURE = Feature("notebook", _layout, (*entries.PANELS, *keeping.PANELS))
