"""The page: its panels put together."""

import logging

from dash import Dash, html, set_props

from explorer.corpus.store import Corpus
from explorer.resources import ASSETS
from explorer.web import canvas, controls, evidence, neighbours, search

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>Lexidrift</title>{%favicon%}{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""


def create_app(corpus: Corpus) -> Dash:
    app = Dash(
        __name__,
        assets_folder=str(ASSETS),
        index_string=_PAGE,
        title="Lexidrift",
        update_title="",
        on_error=_report_failure,
    )
    app.layout = html.Div(
        className="page",
        children=[
            html.Header([html.H1("Lexidrift"), search.layout(corpus), _about(corpus)], className="masthead"),
            html.Main(
                className="workspace",
                children=[
                    controls.layout(corpus),
                    canvas.layout(),
                    html.Aside([neighbours.layout(), evidence.layout()], className="reading"),
                ],
            ),
        ],
    )
    for panel in (search, controls, canvas, evidence):
        panel.register(app, corpus)
    return app


def _about(corpus: Corpus) -> html.Div:
    manifest = corpus.manifest
    size = f"{manifest.documents:,} documents, {manifest.tokens:,} words"
    return html.Div([html.Strong(manifest.name), html.Span(size)], className="about")


def _report_failure(error: Exception) -> None:
    logging.getLogger("lexidrift").error("A request failed", exc_info=error)
    message = "Something went wrong. The window where Lexidrift was started has the details."
    set_props("scene", {"data": {"refused": True, "notes": [{"text": message, "fixes": []}]}})
