"""The local server: an app for each corpus of the library."""

import threading
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, redirect, request

import explorer
from explorer.corpus.library import Library
from explorer.corpus.manifest import FILE_NAME, is_corpus, read_manifest
from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.resources import corpora_folder
from explorer.web.app import create_app
from explorer.web.serving.audience import Workshop
from explorer.web.serving.drafts import Drafts
from explorer.web.serving.mounting import mount

_APPS_KEPT = 4


def create_hub(corpus: Corpus) -> Flask:
    """`corpus` is at /, and every corpus of the library at /corpus/KEY/."""
    hub = Flask(__name__, static_folder=None)
    # A web page could otherwise reach the corpora by pointing its own host name at this machine.
    hub.config["TRUSTED_HOSTS"] = ["127.0.0.1", "localhost"]
    workshop = Workshop(
        Library(corpora_folder(), corpus.folder), Drafts(corpora_folder().with_name("uploads"))
    )
    apps: dict[str, tuple[object, Flask]] = {}
    making = threading.Lock()

    def app_for(prefix: str, folder: Path) -> Flask:
        """A corpus that was rebuilt or renamed gets a new app."""
        version = (folder, (folder / FILE_NAME).read_bytes())
        with making:
            if apps.get(prefix, (None,))[0] != version:
                is_open = folder == corpus.folder and read_manifest(folder) == corpus.manifest
                apps[prefix] = (
                    version,
                    create_app(corpus if is_open else Corpus(folder), prefix, workshop).server,
                )
            apps[prefix] = apps.pop(prefix)
            for unused in list(apps)[:-_APPS_KEPT]:
                del apps[unused]
            return apps[prefix][1]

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
        """For a corpus that cannot be opened."""
        return Response(str(error), 400, mimetype="text/plain")

    def opened() -> Flask:
        return app_for(
            "/", corpus.folder if is_corpus(corpus.folder) else explorer.open_corpus("demo").folder
        )

    def listed(key: str, rest: str) -> Any:
        folder = workshop.library.folders().get(key)
        if folder is None:
            return abort(404) if rest else redirect("/?tab=corpora")
        return app_for(f"/corpus/{key}/", folder)

    mount(hub, opened, listed)

    app_for("/", corpus.folder)
    return hub
