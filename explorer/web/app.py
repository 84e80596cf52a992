"""The page: its panels put together."""

import logging
from typing import Any

from dash import Dash, ctx, html, set_props
from flask import Response

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.notebook import Notebook
from explorer.resources import ASSETS
from explorer.web import (
    activity,
    adding,
    adding_form,
    canvas,
    changes,
    changes_controls,
    controls,
    downloads,
    embeddings,
    evidence,
    keeping,
    neighbours,
    periods,
    search,
    shelf,
    structure,
    study,
    verdict,
)
from explorer.web.actions import action_button
from explorer.web.jobs import UNEXPECTED, Jobs
from explorer.web.workshop import Workshop
from explorer.wording import counted

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>Lexidrift</title>{%favicon%}{%css%}</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""


def create_app(corpus: Corpus, *, prefix: str = "/", workshop: Workshop | None = None) -> Dash:
    """Without a `workshop` there is no library and no notebook, so nothing can be uploaded, changed or deleted."""
    app = Dash(
        __name__,
        url_base_pathname=prefix,
        assets_folder=str(ASSETS),
        index_string=_PAGE,
        title="Lexidrift",
        update_title="",
        suppress_callback_exceptions=True,
        on_error=_report_failure,
    )
    notebook, jobs = (Notebook(corpus.folder), workshop.jobs) if workshop else (None, Jobs())
    app.layout = _layout(corpus, is_owner=workshop is not None)
    if workshop and notebook:
        shelf.register(app, corpus, workshop)
        adding_form.register(app)
        adding.register(app, workshop)
        app.server.register_blueprint(keeping.blueprint(corpus, notebook), url_prefix=f"{prefix}notebook")
    app.server.register_blueprint(
        downloads.blueprint(corpus, notebook, jobs, show_paths=bool(workshop)), url_prefix=prefix
    )
    app.server.register_error_handler(LexidriftError, explain)
    controls.register(app)
    changes_controls.register(app)
    activity.register(app, jobs)
    study.register(app, corpus, notebook)
    for panel in (search, canvas, evidence, verdict, structure):
        panel.register(app, corpus)
    for panel in (changes, embeddings):
        panel.register(app, corpus, jobs)
    return app


def explain(error: Exception) -> Response:
    return Response(str(error), 400, mimetype="text/plain")


def _layout(corpus: Corpus, *, is_owner: bool) -> html.Div:
    tabs = {"network": "Network", "history": "Close reading", "changes": "Changes"}
    tabs |= {"notebook": "Notebook", "corpora": "Corpora"} if is_owner else {}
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
            hidden=not is_owner,
        ),
        action_button("◐", "switchTheme", className="theme", title="Switch between light and dark"),
    ]
    sidebar = [
        _about(corpus),
        controls.split_control(corpus),
        periods.layout(corpus),
        controls.layout(corpus),
        changes_controls.layout(),
        html.P(corpus.manifest.credit, className="credit"),
    ]
    reading = [
        verdict.layout(),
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
    ]
    if is_owner:
        views += [
            keeping.layout(),
            html.Div([shelf.layout(), adding_form.layout()], className="for-corpora corpora"),
        ]
    parts = [
        html.Header(masthead, className="masthead"),
        html.Main(views, className="workspace"),
        activity.layout(),
    ]
    return html.Div(parts, className="page" if is_owner else "page visitor")


def _about(corpus: Corpus) -> html.Div:
    manifest = corpus.manifest
    size = f"{counted(manifest.documents, 'document')}, {counted(manifest.tokens, 'word')}"
    return html.Div([html.Strong(manifest.name), html.Span(size)], className="about")


def _report_failure(error: Exception) -> Any:
    """What a callback that failed gives instead, so that its panel says so and can be asked again."""
    logging.getLogger("lexidrift").error("A request failed", exc_info=error)
    output = ctx.outputs_list if isinstance(ctx.outputs_list, dict) else {}
    if output.get("id") == "scene":
        return {"refused": True, "notes": [{"text": UNEXPECTED, "fixes": []}]}
    message = html.P(UNEXPECTED, className="note")
    if output.get("property") == "children":
        return message
    for panel in ("summary", "outcome"):  # Those of the views whose callbacks have no output.
        set_props(panel, {"children": message})
    return None
