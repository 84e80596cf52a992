"""Close reading: a word's timeline, senses, differences and sentences. The URL's query says which, and how."""

from collections.abc import Callable
from typing import Any

from dash import ALL, ClientsideFunction, Dash, Input, Output, dcc, html

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.notebook.store import Notebook
from explorer.web.reading import differences, history, senses
from explorer.web.reading import lines as concordance
from explorer.web.reading.asked import Asked
from explorer.web.shared.actions import action_button
from explorer.web.shared.quotes import FILTERS

PANELS: dict[str, tuple[str, Callable[[Asked], list[Any]]]] = {
    "history": ("Timeline", history.panel),
    "senses": ("Senses", senses.panel),
    "differences": ("Differences", differences.panel),
    "lines": ("Sentences", concordance.panel),
}


def layout() -> html.Div:
    tabs = [action_button(label, "change", {"tab": tab}) for tab, (label, _) in PANELS.items()]
    named: dict[str, Any] = {"aria-label": "Close reading"}
    parts = [
        html.Nav(tabs, className="tabs subtabs", **named),
        html.Div(id="study"),
        dcc.Store(id="study-request"),
    ]
    return html.Div(parts, className="for-study study")


def register(app: Dash, corpus: Corpus, notebook: Notebook | None) -> None:
    @app.callback(Output("study", "children"), Input("study-request", "data"), prevent_initial_call=True)
    def show(request: dict[str, Any]) -> html.Div:
        try:
            asked = Asked(corpus, notebook, request)
            content = [*PANELS.get(asked.text("tab") or "", PANELS["history"])[1](asked)]
            content[:0] = [html.P(problem, className="note") for problem in asked.problems]
        except LexidriftError as error:
            clear = dict.fromkeys((*FILTERS, "senses"))
            content = [
                html.P([str(error), action_button("Clear the filters", "change", clear)], className="note")
            ]
        # A new key each time, or React would keep what was typed into the last panel's boxes.
        return html.Div(content, key=request["number"])

    app.clientside_callback(ClientsideFunction("lexidrift", "answered"), Input("study", "children"))
    app.clientside_callback(
        ClientsideFunction("lexidrift", "plotClicked"),
        Input({"plot": ALL}, "clickData"),
        prevent_initial_call=True,
    )
