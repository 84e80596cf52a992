"""Lexidrift. `python app.py` runs the command line; `app:server` is the demo, read-only, as a WSGI application."""

from typing import Any

from explorer.cli import main


def __getattr__(name: str) -> Any:
    # Made on first use, so that commands do not wait for Dash or the demo.
    if name != "server":
        raise AttributeError(name)
    from explorer import open_corpus
    from explorer.web.serving.site import create_site

    globals()["server"] = create_site([open_corpus("demo")])
    return globals()["server"]


if __name__ == "__main__":
    main()
