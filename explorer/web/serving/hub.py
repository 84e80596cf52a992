"""The local server: an app for each corpus of the library."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, jsonify, redirect, request

from explorer.corpus.library import Library
from explorer.corpus.manifest import FILE_NAME, is_corpus, parse_manifest
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.resources import corpora_folder
from explorer.web.app import create_app
from explorer.web.corpora.plain import plain_forms, plain_page
from explorer.web.serving.audience import Workshop
from explorer.web.serving.drafts import Drafts
from explorer.web.serving.mounting import mount
from explorer.web.shared.asking import EDITION

_APPS_KEPT = 4


class _NoCorpusError(LexidriftError):
    def __init__(self) -> None:
        super().__init__("The library has no corpus to show.")


def create_hub(corpus: Corpus | None = None) -> Flask:
    """Every corpus of the library is at /corpus/KEY/. At / is `corpus` or, while that is gone, one of them."""
    hub = Flask(__name__, static_folder=None)
    # A web page could otherwise reach the corpora by pointing its own host name at this machine.
    hub.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    library = Library(corpora_folder(), corpus.folder if corpus else None)
    workshop = Workshop(library, Drafts(corpora_folder().with_name("uploads")))
    hub.register_blueprint(plain_forms(library))
    apps: dict[str, tuple[object, Corpus, Flask]] = {}
    making = threading.Lock()
    stand_in: Path | None = None

    def app_for(prefix: str, folder: Path) -> Flask:
        """A corpus that was rebuilt or renamed gets a new app."""
        version = (folder, (folder / FILE_NAME).read_bytes())
        with making:
            if apps.get(prefix, (None,))[0] != version:
                is_open = corpus and folder == corpus.folder and parse_manifest(folder) == corpus.manifest
                served = corpus if corpus and is_open else Corpus(folder)
                apps[prefix] = (version, served, create_app(served, prefix, workshop).server)
            _, served, app = apps[prefix] = apps.pop(prefix)
            for unused in list(apps)[:-_APPS_KEPT]:
                del apps[unused]
        served.check()
        return app

    @hub.before_request
    def refuse_other_sites() -> None:
        if request.method != "GET" and request.origin not in (None, request.host_url.rstrip("/")):
            abort(403)
        if any(name in request.headers for name in ("Forwarded", "X-Forwarded-For", "X-Real-IP")):
            abort(403, "This is the owner's app. To serve it through a proxy, start it with --public.")

    @hub.after_request
    def refuse_frames(response: Response) -> Response:
        # In a frame, another site could trick the owner into clicking Delete.
        response.headers["Content-Security-Policy"] = "frame-ancestors 'none'"
        return response

    @hub.errorhandler(LexidriftError)
    def explain(error: LexidriftError) -> Response:
        """For when no corpus can be opened. A page that is open already is told in the form that it expects."""
        if "/ask/" in request.path:
            refusal = jsonify(failure=str(error), fixes=[])
            refusal.headers[EDITION] = "none"
            return refusal
        is_front = isinstance(error, _NoCorpusError) and request.path == "/"
        return Response(plain_page(library, str(error)), 200 if is_front else 400)

    def opened() -> Flask:
        nonlocal stand_in
        if corpus and is_corpus(corpus.folder):
            return app_for("/", corpus.folder)
        # The same one for as long as it is there, so that adding a corpus does not change the page.
        for folder in sorted(library.folders().values(), key=lambda folder: folder != stand_in):
            with suppress(LexidriftError):
                app, stand_in = app_for("/", folder), folder
                return app
        raise _NoCorpusError

    def listed(key: str, rest: str) -> Any:
        folder = library.folders().get(key)
        if folder is None:
            return abort(404) if rest else redirect("/?tab=corpora")
        return app_for(f"/corpus/{key}/", folder)

    mount(hub, opened, listed)

    if corpus:
        app_for("/", corpus.folder)
    return hub
