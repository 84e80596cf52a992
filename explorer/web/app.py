"""The page: its views put together."""

import json
import mimetypes
import zlib
from collections.abc import Sequence
from typing import Any

from dash import ClientsideFunction, Dash, html
from flask import Response

from explorer.corpus.store import Corpus
from explorer.resources import ASSETS
from explorer.web import changes, corpora, network, notebook, reading, vocabulary
from explorer.web.corpora import documents
from explorer.web.network.controls import split_control
from explorer.web.serving.audience import Publication, Workshop
from explorer.web.shared import activity, downloads, periods, search
from explorer.web.shared.actions import action_button
from explorer.web.shared.address import RULES
from explorer.web.shared.asking import EDITION, answer
from explorer.web.shared.panel import Feature
from explorer.web.shared.tabs import JOBS, LIBRARY, job_tabs
from explorer.wording import counted

FEATURES = (
    network.FEATURE,
    reading.FEATURE,
    changes.FEATURE,
    vocabulary.FEATURE,
    notebook.FEATURE,
    corpora.FEATURE,
    documents.FEATURE,
)
_SHARED_PANELS = (activity.PANEL, activity.CANCEL, downloads.PANEL, *periods.PANELS, search.PANEL)

_PAGE = """<!DOCTYPE html>
<html lang="en">
<head>{%metas%}<title>Lexidrift</title>{%favicon%}{%css%}MODULES</head>
<body>{%app_entry%}<footer>{%config%}{%scripts%}{%renderer%}</footer></body>
</html>"""


def create_app(corpus: Corpus, path: str, audience: Workshop | Publication) -> Dash:
    """The app at `path`. Only a `Workshop` gets the panels that upload, change or delete anything."""
    is_owner = isinstance(audience, Workshop)
    prefix = audience.prefix + path if isinstance(audience, Publication) else path
    mimetypes.add_type("text/javascript", ".mjs")  # Windows may say otherwise, and no browser would run them.
    app = Dash(
        __name__,
        routes_pathname_prefix=path,
        requests_pathname_prefix=prefix,
        assets_folder=str(ASSETS),
        # Dash would load each module under a second address, and so run it twice.
        assets_ignore=r"\.mjs$",
        index_string=_PAGE.replace("MODULES", _modules(prefix)),
        title="Lexidrift",
        update_title="",
        suppress_callback_exceptions=True,
    )
    app.renderer = (
        'document.addEventListener("DOMContentLoaded", () => new DashRenderer());'  # After the modules.
    )
    features = [feature for feature in FEATURES if is_owner or not feature.owner_only]
    edition = f"{zlib.crc32(corpus.manifest.to_json().encode()):08x}"
    app.layout = _layout(corpus, audience, features, edition)
    every = (*_SHARED_PANELS, *(panel for feature in features for panel in feature.panels))
    panels = {panel.name: panel for panel in every if is_owner or not panel.owner_only}

    @app.server.post(f"{path}ask/<name>")
    def ask(name: str) -> Response:
        response = answer(corpus, audience, panels, name)
        response.headers[EDITION] = edition
        return response

    for watched in (each for feature in features for each in feature.watched):
        app.clientside_callback(
            ClientsideFunction("lexidrift", "controlChanged"), watched, prevent_initial_call=True
        )
    # Dash finishes setting up on its first request, and not safely in threads.
    app.server.test_client().get(path)
    return app


def _modules(prefix: str) -> str:
    """All are fetched at once, and not one level of imports after another."""
    paths = sorted(path.relative_to(ASSETS).as_posix() for path in ASSETS.glob("*/*.mjs"))
    preloads = "".join(f'<link rel="modulepreload" href="{prefix}assets/{path}">' for path in paths)
    return f'{preloads}<script type="module" src="{prefix}assets/main.mjs"></script>'


def _layout(
    corpus: Corpus, audience: Workshop | Publication, features: Sequence[Feature], edition: str
) -> html.Div:
    is_owner = isinstance(audience, Workshop)
    named: dict[str, Any] = {"aria-label": "Settings"}
    masthead = [
        action_button("☰", "switchSettings", className="switch-settings", title="Periods and settings"),
        html.H1("Lexidrift"),
        search.layout(corpus),
        job_tabs(JOBS, "Views"),
        action_button("Keep this view", "keepView", className="quiet keep", title="Save it in the notebook"),
        job_tabs(LIBRARY, "Library", "aside") if is_owner else None,
        action_button("◐", "switchTheme", className="theme", title="Switch between light and dark"),
    ]
    sidebar = [
        _about(corpus, audience.links if isinstance(audience, Publication) else {}),
        split_control(corpus),
        periods.layout(corpus),
        *(_for(each, each.controls(corpus)) for each in features if each.controls),
        html.P(corpus.manifest.credit, className="credit"),
    ]
    views = [
        html.Section(sidebar, className="controls", **named),
        *(_for(each, each.layout(corpus, is_owner)) for each in features),
    ]
    # assets/shared/page.mjs reads this.
    about = {
        "corpus": corpus.manifest.identity,
        "folder": str(corpus.folder.resolve()) if is_owner else "",
        # A visitor's goes by the corpus's name, so that it outlasts a corpus that is built anew elsewhere.
        "notebook": f"{audience.prefix}/{audience.key}"
        if isinstance(audience, Publication)
        else corpus.manifest.identity,
        "edition": edition,
        "isVisitor": not is_owner,
        "views": {tab: each.name for each in features for tab in each.tabs or [each.name]},
        "jobs": {tab: job for job, tabs in (JOBS | LIBRARY).items() for tab in tabs},
        "rules": RULES,
    }
    data: dict[str, Any] = {"data-about": json.dumps(about)}
    parts = [
        html.Header(masthead, className="masthead"),
        html.Div(id="refusal", className="failure", role="alert"),
        html.Main(views, className="workspace"),
        activity.PANEL.slot("activity"),
    ]
    return html.Div(parts, className="page", **data)


def _for(feature: Feature, content: Any) -> html.Div:
    """It is shown only in that view."""
    data: dict[str, Any] = {"data-view": feature.name}
    return html.Div(content, className="" if feature is FEATURES[0] else "away", **data)


def _about(corpus: Corpus, links: dict[str, Corpus]) -> html.Div:
    manifest = corpus.manifest
    size = f"{counted(manifest.documents, 'document')}, {counted(manifest.tokens, 'word')}"
    others = [
        html.Li(html.A(other.manifest.name, href=to)) for to, other in links.items() if other is not corpus
    ]
    more = html.Details([html.Summary("Other corpora"), html.Ul(others)]) if others else None
    return html.Div([html.Strong(manifest.name), html.Span(size), more], className="about")
