"""The page: its panels put together."""

import logging
from typing import Any

from dash import Dash, ctx, html, set_props
from flask import Response

from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.notebook.store import Notebook
from explorer.resources import ASSETS
from explorer.web import reading as study
from explorer.web.changes import controls as changes_controls
from explorer.web.changes import ranking as changes
from explorer.web.corpora import adding
from explorer.web.corpora import form as adding_form
from explorer.web.corpora import library as shelf
from explorer.web.network import canvas, controls, embeddings, evidence, neighbours, scene, structure
from explorer.web.network import standing as verdict
from explorer.web.notebook import entries as notes
from explorer.web.notebook import keeping
from explorer.web.serving.audience import Publication, Workshop
from explorer.web.serving.bounds import OWNER, VISITOR
from explorer.web.serving.jobs import UNEXPECTED
from explorer.web.shared import activity, downloads, periods, search
from explorer.web.shared.actions import action_button
from explorer.wording import counted

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>Lexidrift</title>{%favicon%}{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""


def create_app(corpus: Corpus, path: str, audience: Workshop | Publication) -> Dash:
    """The app at `path`. Only a `Workshop` gets the routes that upload, change or delete anything."""
    app = Dash(
        __name__,
        routes_pathname_prefix=path,
        requests_pathname_prefix=audience.prefix + path if isinstance(audience, Publication) else path,
        assets_folder=str(ASSETS),
        index_string=_PAGE,
        title="Lexidrift",
        update_title="",
        suppress_callback_exceptions=True,
        on_error=_report_failure,
    )
    app.layout = _layout(corpus, audience)
    app.server.config["BOUNDS"], notebook, jobs = VISITOR, None, audience.jobs
    if isinstance(audience, Workshop):
        app.server.config["BOUNDS"], notebook = OWNER, Notebook(corpus.folder)
        shelf.register(app, corpus, audience)
        adding_form.register(app)
        adding.register(app, audience)
        app.server.register_blueprint(notes.blueprint(notebook), url_prefix=f"{path}notebook")
    app.server.register_blueprint(keeping.blueprint(corpus, notebook), url_prefix=f"{path}keep")
    app.server.register_blueprint(downloads.blueprint(corpus, notebook, jobs), url_prefix=path)
    app.server.register_blueprint(scene.blueprint(corpus), url_prefix=path)
    app.server.register_error_handler(LexidriftError, explain)
    controls.register(app)
    changes_controls.register(app)
    activity.register(app, jobs)
    study.register(app, corpus, notebook)
    for panel in (search, evidence, verdict, structure):
        panel.register(app, corpus)
    for panel in (changes, embeddings):
        panel.register(app, corpus, jobs)
    # Dash finishes setting up on its first request, and not safely in threads.
    app.server.test_client().get(path)
    return app


def explain(error: Exception) -> Response:
    return Response(str(error), 400, mimetype="text/plain")


def _layout(corpus: Corpus, audience: Workshop | Publication) -> html.Div:
    is_owner = isinstance(audience, Workshop)
    reading_tab = "history" if len(timeline(corpus).slices) > 2 else "senses"
    tabs = {"network": "Network", reading_tab: "Close reading", "changes": "Changes", "notebook": "Notebook"}
    tabs |= {"corpora": "Corpora"} if is_owner else {}
    named: dict[str, dict[str, Any]] = {
        name: {"aria-label": name} for name in ("Views", "Settings", "Neighbours and evidence")
    }
    masthead = [
        html.H1("Lexidrift"),
        search.layout(corpus),
        html.Nav(
            [action_button(label, "change", {"tab": tab}) for tab, label in tabs.items()],
            className="tabs",
            **named["Views"],
        ),
        action_button(
            "Keep this view",
            "keepView",
            className="quiet keep",
            title="Save it in the notebook",
        ),
        action_button("◐", "switchTheme", className="theme", title="Switch between light and dark"),
    ]
    sidebar = [
        _about(corpus, audience.links if isinstance(audience, Publication) else {}),
        controls.split_control(corpus),
        periods.layout(corpus),
        controls.layout(corpus),
        changes_controls.layout(),
        html.P(corpus.manifest.credit, className="credit"),
    ]
    reading = [
        verdict.layout(is_owner=is_owner),
        neighbours.layout(),
        evidence.layout(),
        embeddings.layout(),
        structure.layout(),
    ]
    network = [
        canvas.layout(),
        html.Section(reading, className="reading", **named["Neighbours and evidence"]),
    ]
    views = [
        html.Section(sidebar, className="controls", **named["Settings"]),
        html.Div(network, className="for-network network"),
        study.layout(),
        changes.layout(),
        keeping.layout(is_owner=is_owner),
    ]
    if is_owner:
        views.append(html.Div([shelf.layout(), adding_form.layout()], className="for-corpora corpora"))
    parts = [
        html.Header(masthead, className="masthead"),
        html.Main(views, className="workspace"),
        activity.layout(),
    ]
    if isinstance(audience, Workshop):
        return html.Div(parts, className="page")
    kept_as: dict[str, Any] = {"data-notebook": f"{audience.prefix}/{audience.key}"}
    return html.Div(parts, className="page visitor", **kept_as)


def _about(corpus: Corpus, links: dict[str, Corpus]) -> html.Div:
    manifest = corpus.manifest
    size = f"{counted(manifest.documents, 'document')}, {counted(manifest.tokens, 'word')}"
    others = [
        html.Li(html.A(other.manifest.name, href=to)) for to, other in links.items() if other is not corpus
    ]
    more = html.Details([html.Summary("Other corpora"), html.Ul(others)]) if others else None
    return html.Div([html.Strong(manifest.name), html.Span(size), more], className="about")


def _report_failure(error: Exception) -> Any:
    """What a callback that failed gives instead, so that its panel says so and can be asked again."""
    if not (expected := isinstance(error, LexidriftError)):
        logging.getLogger("lexidrift").error("A request failed", exc_info=error)
    text = str(error) if expected else UNEXPECTED
    output = ctx.outputs_list if isinstance(ctx.outputs_list, dict) else {}
    message = html.P(text, className="note")
    if output.get("property") == "children":
        return message
    for panel in ("summary", "outcome"):  # Those of the views whose callbacks have no output.
        set_props(panel, {"children": message})
    return None
