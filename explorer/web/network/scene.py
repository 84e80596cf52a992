"""All that one redraw needs, from the view that the browser asks for and what it has on screen."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import orjson
from flask import Blueprint, Response
from flask import request as asked

from explorer.corpus.periods import timeline
from explorer.corpus.store import Corpus
from explorer.drawing import theme
from explorer.drawing.picture import Picture, picture_of
from explorer.errors import LexidriftError, UnknownWordError
from explorer.network.ego import ego_graph
from explorer.network.notes import Note, notes_on
from explorer.network.table import neighbour_rows
from explorer.network.view import View
from explorer.web.network.elements import elements
from explorer.web.serving.jobs import UNEXPECTED
from explorer.web.shared.search import as_typed, opening_words, split_query

DISPLAY_CAP = 250
_SERIES_APART_CAP = 80
_MOST_LINKS = 20
_MOST_EXPANDED = 20


def requested_view(corpus: Corpus, query: str) -> tuple[View, list[str]]:
    """The view in a URL, within what a page can draw, and what had to be left out of it."""
    view, problems = View.from_query(query)
    try:
        timeline(corpus).periods(view.when)
    except LexidriftError as error:
        view, problems = replace(view, periods=(), split=None), [*problems, str(error)]
    words = [word for typed in view.words for word in split_query(corpus, typed)] or opening_words(corpus)[:1]
    most = _SERIES_APART_CAP if view.arrangement == "apart" and len(view.periods) > 2 else DISPLAY_CAP
    cap = min(view.max_nodes or most, most)
    lengths: dict[str, Any] = {
        "max_nodes": cap,
        "rank": min(view.rank, DISPLAY_CAP),
        "links": min(view.links, _MOST_LINKS),
    }
    return replace(view, words=tuple(words), expand=view.expand[:_MOST_EXPANDED], **lengths), problems


def drawn(corpus: Corpus, view: View, request: dict[str, Any]) -> Picture:
    """`request` has the `frame` in pixels, and the `memory` of nodes drawn so far."""
    width, height = (min(max(side, 200), 8_000) for side in request["frame"])
    return picture_of(ego_graph(corpus, view), (width, height), request["memory"])


def compose(corpus: Corpus, request: dict[str, Any]) -> dict[str, Any]:
    typed: Sequence[str] = ()
    try:
        view, problems = requested_view(corpus, request["query"])
        typed = view.words
        picture = drawn(corpus, view, request)
    except UnknownWordError as error:
        fixes = [
            {"label": word, "changes": {"word": [each.replace(error.word, word) for each in typed]}}
            for word in error.suggestions
        ]
        return _refusal(
            f"“{error.word}” does not occur in this corpus.{' Did you mean' if fixes else ''}", fixes
        )
    except LexidriftError as error:
        return _refusal(str(error), [{"label": "Start again", "changes": {"word": None}}])
    graph = picture.graph
    settings = graph.graph["settings"]
    periods = timeline(corpus).periods(settings.get("periods") or settings["split"])
    return {
        "elements": elements(picture),
        "words": graph.graph["words"],
        "typed": [as_typed(corpus, word) for word in graph.graph["words"]],
        "periods": [{"label": period.label, "description": period.description} for period in periods],
        "when": settings.get("periods") or settings["split"],
        "settings": settings,
        "notes": [_note(note) for note in [*map(Note, problems), *notes_on(corpus, graph)]],
        "legend": picture.legend(),
        "rows": [row | {"colour": theme.community_colour(row["community"])} for row in neighbour_rows(graph)],
    }


def blueprint(corpus: Corpus) -> Blueprint:
    """A route of its own, since a Dash callback would take the page longer than the scene takes to compose."""
    routes = Blueprint("scene", __name__)

    @routes.post("/scene")
    def draw() -> Response:
        scene = orjson.dumps(compose(corpus, asked.get_json()), option=orjson.OPT_SERIALIZE_NUMPY)
        return Response(scene, mimetype="application/json")

    @routes.errorhandler(500)
    def failed(_: Exception) -> tuple[dict[str, Any], int]:
        return _refusal(UNEXPECTED, []), 500

    return routes


def _refusal(text: str, fixes: list[dict[str, Any]]) -> dict[str, Any]:
    return {"refused": True, "notes": [{"text": text, "fixes": fixes}]}


def _note(note: Note) -> dict[str, Any]:
    return {
        "text": note.text,
        "fixes": [{"label": note.remedy, "changes": note.changes}] if note.remedy else [],
    }
