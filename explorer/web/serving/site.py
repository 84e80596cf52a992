"""The published site: the corpora named at start-up, for anyone to read and nobody to change."""

import re
import zlib
from collections.abc import Sequence
from typing import Any

from flask import Flask, abort, redirect, request

from explorer.corpus.library import slug
from explorer.corpus.store import Corpus
from explorer.web.app import create_app
from explorer.web.serving.audience import Publication
from explorer.web.serving.bounds import VISITOR_STEPS
from explorer.web.serving.jobs import Jobs
from explorer.web.serving.mounting import mount

#: A visitor's report arrives with its figures.
MAX_REQUEST_BYTES = 20_000_000


def create_site(corpora: Sequence[Corpus], prefix: str = "") -> Flask:
    """The first corpus is at /, and each at /corpus/KEY/. A proxy shows all this under `prefix`."""
    keyed: dict[str, Corpus] = {}
    for place, corpus in enumerate(corpora, 1):
        corpus.most_steps = VISITOR_STEPS
        key = slug(name := corpus.manifest.name)
        if not name.isascii():  # Its slug may have lost all that tells it from the others.
            key += f"-{zlib.crc32(name.encode()):08x}"
        keyed[f"{key}-{place}" if key in keyed else key] = corpus
    links, jobs = {f"{prefix}/corpus/{key}/": corpus for key, corpus in keyed.items()}, Jobs()

    def app_at(path: str, key: str) -> Flask:
        return create_app(keyed[key], path, Publication(prefix, key, links, jobs)).server

    apps = {key: app_at(f"/corpus/{key}/", key) for key in keyed}
    first = app_at("/", next(iter(keyed)))
    site = Flask(__name__, static_folder=None)

    @site.before_request
    def check() -> Any:
        if (request.content_length or 0) > MAX_REQUEST_BYTES:
            abort(413)
        # The page asks for things by relative paths. Flask's own redirect would name this host, not the proxy.
        if re.fullmatch(r"|/corpus/[\w-]+", path := request.environ["PATH_INFO"], re.ASCII):
            return redirect(f"{prefix}{path}/?{request.query_string.decode(errors='replace')}".rstrip("?"))
        return None

    mount(site, lambda: first, lambda key, _: apps.get(key) or abort(404))
    return site
