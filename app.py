"""Lexidrift. `python app.py` runs the command line; `app:server` is the demo as a WSGI application."""

from typing import Any

from explorer.cli import main


def __getattr__(name: str) -> Any:
    # Made on first use, so that commands do not wait for Dash or the demo.
    if name != "server":
        raise AttributeError(name)
    from explorer.api import open_corpus
    from explorer.web.app import create_app

    globals()["server"] = create_app(open_corpus("demo")).server
    return globals()["server"]


if __name__ == "__main__":
    main()
