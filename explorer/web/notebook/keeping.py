"""What goes into a notebook, and the report that comes out. Nothing is stored here.

assets/notebook.js draws the notebook, since a note must not be redrawn while it is typed.
"""

import time
from typing import Any

import numpy as np
import polars as pl
from dash import html
from flask import Blueprint, Response, request

from explorer.corpus.store import Corpus
from explorer.corpus.targets import resolve
from explorer.errors import LexidriftError
from explorer.export.graphs import GRAPH_FORMATS
from explorer.export.notebook import html_report
from explorer.notebook.store import Notebook
from explorer.reading.concordance import citation, highlighted
from explorer.web.network.scene import drawn
from explorer.web.reading import PANELS
from explorer.web.reading.asked import Asked
from explorer.web.shared.actions import action_button
from explorer.web.shared.downloads import source_of, study_table

_LINES_KEPT = 10
_SEARCH_SECONDS = 5
_NOT_KEPT = ("number", "baseline", "date", "first_ppmi", "second_ppmi")


def layout(*, is_owner: bool) -> html.Div:
    tools = [
        action_button("Add a note", "addNote", className="quiet"),
        action_button("Export the report", "exportReport", className="quiet"),
    ]
    heading = html.Div(
        [html.H2("Notebook"), html.Span(id="notebook-status", role="status"), *tools], className="heading"
    )
    where = html.P(
        "This notebook is kept in your browser, where nobody else sees it. Export the report to keep a copy.",
        className="help",
        hidden=is_owner,
    )
    return html.Div(html.Div([heading, where, html.Div(id="entries")]), className="for-notebook notebook")


def _place_now(corpus: Corpus, kept: dict[str, Any], deadline: float) -> int | None:
    """A starred sentence's number, which a rebuild may have changed. Its text and source are kept regardless."""
    if kept["fingerprint"] == corpus.manifest.fingerprint:
        return int(kept["sentence"])
    if time.monotonic() > deadline:
        return None
    text = "".join(piece for piece, _ in kept["pieces"])
    try:
        candidates = resolve(corpus, kept["words"][0]).sentences(corpus)
    except LexidriftError:
        return None
    candidates = candidates[corpus.texts.lengths(candidates) == len(text.encode())]
    same = [sentence for sentence in candidates.tolist() if corpus.text(sentence) == text]
    return max(same, key=lambda sentence: citation(corpus, sentence) == kept["citation"], default=None)


def blueprint(corpus: Corpus, notebook: Notebook | None) -> Blueprint:
    routes = Blueprint("keeping", __name__)
    stamp = {"fingerprint": corpus.manifest.fingerprint}

    @routes.post("/places")
    def places() -> list[int | None]:
        deadline = time.monotonic() + _SEARCH_SECONDS
        return [_place_now(corpus, kept, deadline) for kept in request.get_json()]

    @routes.post("/sentence")
    def keep_sentence() -> dict[str, Any]:
        wanted = request.get_json()
        sentence, words = int(np.clip(wanted["sentence"], 0, len(corpus.tokens) - 1)), wanted["words"][:2]
        pieces = highlighted(corpus, sentence, [resolve(corpus, word) for word in words])
        return {
            "sentence": sentence,
            "words": words,
            "pieces": pieces,
            "citation": citation(corpus, sentence),
        } | stamp

    @routes.post("/view")
    def keep_view() -> dict[str, Any]:
        page = request.get_json()
        asked = Asked(corpus, notebook, page)
        picture, tab = drawn(corpus, asked.view, page), asked.text("tab") or ""
        source, about = source_of(tab, asked, page), picture.graph.graph
        kept = {
            "query": page["query"],
            "memory": {node: seen for node, seen in page["memory"].items() if node in picture.graph},
            "source": str(source),
        }
        if tab in PANELS:
            table = study_table(tab, asked, _LINES_KEPT).with_columns(pl.selectors.float().round(2))
            shown = [column.name for column in table if column.count() and column.name not in _NOT_KEPT]
            subject = ", ".join(about["words"]) if tab == "differences" else asked.target.label
            kept |= {
                "title": f"{PANELS[tab][0]} of {subject}",
                "table": [[name.replace("_", " ") for name in shown], *table.select(shown).rows()],
            }
        else:
            title = f"{', '.join(about['words'])}: {' and '.join(about['periods'])}"
            kept |= {"title": title, "figure": GRAPH_FORMATS["svg"](picture, source)}
        return kept | stamp

    @routes.post("/report")
    def report() -> Response:
        return Response(html_report(corpus.manifest, request.get_json()), mimetype="application/octet-stream")

    return routes
