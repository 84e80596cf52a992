"""The one route by which the page asks anything. Its twin is assets/shared/asking.mjs."""

import logging
from collections.abc import Mapping
from contextlib import suppress
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import msgspec
from dash.development.base_component import Component
from flask import Response, abort, request
from plotly.basedatatypes import BaseFigure

from explorer.corpus.manifest import read_manifest
from explorer.corpus.store import Corpus
from explorer.corpus.targets import SENSES
from explorer.errors import BusyError, LexidriftError
from explorer.reading.senses.queries import sense_target
from explorer.web.serving.audience import Publication, Workshop
from explorer.web.serving.jobs import UNEXPECTED
from explorer.web.shared.panel import Fix, Panel, RefusalError, Visit

#: The header that tells a page that its corpus was rebuilt or renamed since it was loaded.
EDITION = "Lexidrift-Edition"


def answer(
    corpus: Corpus, audience: Workshop | Publication, panels: Mapping[str, Panel], name: str
) -> Response:
    """A refusal is an answer like any other. A file comes with its question in the address."""
    panel = panels.get(name) or abort(404)
    question = request.get_data() if request.is_json else request.args.get("question", "")
    try:
        visit = Visit(corpus, audience, panels, name, msgspec.json.decode(question))
        corpus.check()
        _check_corpus(visit)
        (context := copy_context()).run(SENSES.set, partial(sense_target, visit.scheme))
        reply = context.run(panel.answer, visit)
        return (
            Response(reply, mimetype="application/octet-stream") if isinstance(reply, bytes) else _json(reply)
        )
    except BusyError as error:
        return _json({"failure": str(error)}, 503)
    except LexidriftError as error:
        return _json({"failure": str(error), "fixes": error.fixes if isinstance(error, RefusalError) else []})
    except Exception:
        logging.getLogger("lexidrift").exception("A request failed")
        return _json({"failure": UNEXPECTED}, 500)


@dataclass(frozen=True)
class _Naming:
    """The corpus that the page was opened on: its identity, and for the owner its folder."""

    corpus: str
    folder: str = ""


def _check_corpus(visit: Visit) -> None:
    """A tab may outlive its server, and find another corpus at its address."""
    named, corpus = visit.asks(_Naming), visit.whole
    is_copy = False
    if visit.is_owner and named.folder and Path(named.folder) != corpus.folder.resolve():
        with suppress(LexidriftError):  # If it is no longer in that folder, it has only moved.
            is_copy = read_manifest(Path(named.folder)).identity == named.corpus
    if is_copy or named.corpus != corpus.manifest.identity:
        text = f"This page's corpus is no longer served here. This address now has “{corpus.manifest.name}”."
        raise RefusalError(text, Fix("Open that", None, "reopen"))


def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value, enc_hook=_plain), status, mimetype="application/json")


def _plain(value: Any) -> Any:
    """Components, figures, and NumPy's values."""
    return value.to_plotly_json() if isinstance(value, Component | BaseFigure) else value.tolist()
