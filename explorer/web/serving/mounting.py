"""Handing requests on to the app of a corpus."""

from collections.abc import Callable
from typing import Any

from flask import Flask


def mount(server: Flask, home: Callable[[], Any], named: Callable[[str, str], Any]) -> None:
    """`named` answers under /corpus/KEY/, given the key and the rest of the path. `home` answers elsewhere."""

    def answer(key: str | None = None, rest: str = "") -> Any:
        return home() if key is None else named(key, rest)

    for rule in ("/", "/<path:rest>", "/corpus/<key>/", "/corpus/<key>/<path:rest>"):
        server.add_url_rule(rule, view_func=answer, methods=["GET", "POST"])
