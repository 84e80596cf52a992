"""The page: its panels put together."""

import logging

from dash import Dash, html, set_props

from explorer.corpus.store import Corpus
from explorer.network.notes import counted
from explorer.resources import ASSETS
from explorer.web import (
    activity,
    adding,
    adding_form,
    canvas,
    changes,
    changes_controls,
    controls,
    embeddings,
    evidence,
    neighbours,
    search,
    shelf,
    verdict,
)
from explorer.web.actions import action_button
from explorer.web.jobs import UNEXPECTED, Jobs
from explorer.web.workshop import Workshop

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>Lexidrift</title>{%favicon%}{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""


def create_app(corpus: Corpus, *, prefix: str = "/", workshop: Workshop | None = None) -> Dash:
    """Without a `workshop` there is no library, so nothing can be uploaded, renamed or deleted."""
    app = Dash(
        __name__,
        url_base_pathname=prefix,
        assets_folder=str(ASSETS),
        index_string=_PAGE,
        title="Lexidrift",
        update_title="",
        on_error=_report_failure,
    )
    masthead = [html.H1("Lexidrift"), _tabs(workshop), search.layout(corpus), _about(corpus)]
    sidebar = [
        controls.split_control(corpus),
        controls.layout(corpus),
        changes_controls.layout(),
        html.P(corpus.manifest.credit, className="credit"),
    ]
    reading = [verdict.layout(), neighbours.layout(), evidence.layout(), embeddings.layout()]
    network = html.Div(
        [canvas.layout(), html.Aside(reading, className="reading")], className="for-network network"
    )
    views = [html.Aside(sidebar, className="controls"), network, changes.layout()]
    if workshop:
        views.append(html.Div([shelf.layout(), adding_form.layout()], className="for-corpora corpora"))
    app.layout = html.Div(
        className="page",
        children=[
            html.Header(masthead, className="masthead"),
            html.Main(views, className="workspace"),
            activity.layout(),
        ],
    )
    jobs = workshop.jobs if workshop else Jobs()
    if workshop:
        shelf.register(app, corpus, workshop)
        adding_form.register(app)
        adding.register(app, workshop)
    controls.register(app)
    changes_controls.register(app)
    activity.register(app, jobs)
    for panel in (search, canvas, evidence, verdict):
        panel.register(app, corpus)
    for panel in (changes, embeddings):
        panel.register(app, corpus, jobs)
    return app


def _tabs(workshop: Workshop | None) -> html.Nav:
    tabs = {"network": "Network", "changes": "Changes"} | ({"corpora": "Corpora"} if workshop else {})
    return html.Nav([action_button(label, "showTab", tab) for tab, label in tabs.items()], className="tabs")


def _about(corpus: Corpus) -> html.Div:
    manifest = corpus.manifest
    size = f"{counted(manifest.documents, 'document')}, {counted(manifest.tokens, 'word')}"
    return html.Div([html.Strong(manifest.name), html.Span(size)], className="about")


def _report_failure(error: Exception) -> None:
    logging.getLogger("lexidrift").error("A request failed", exc_info=error)
    set_props("scene", {"data": {"refused": True, "notes": [{"text": UNEXPECTED, "fixes": []}]}})
