"""Serving the app on this machine alone."""

import logging
import socket
import sys
import threading
import webbrowser

from waitress import create_server

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.ingest.limits import MAX_UPLOAD_BYTES
from explorer.web.hub import create_hub

LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 100


def listen(port: int) -> socket.socket:
    """A loopback socket on `port`, or on the next one that is free."""
    for candidate in range(port, min(port + _PORTS_TRIED, 65536)):
        try:
            return socket.create_server((LOOPBACK, candidate))
        except OSError:
            continue
    raise LexidriftError(
        f"No port from {port} to {candidate} is free. Choose another, for example: --port 9000"
    )


def serve_corpus(corpus: Corpus, *, port: int, browser: bool) -> None:
    """Serve until interrupted."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A page load queues a few files.
    bound = listen(port)
    server = create_server(
        create_hub(corpus), sockets=[bound], threads=6, max_request_body_size=MAX_UPLOAD_BYTES + 1
    )
    url = f"http://{LOOPBACK}:{bound.getsockname()[1]}/"
    print(f"Lexidrift is at {url}", flush=True)
    print("Press Ctrl+C to stop it.", file=sys.stderr)
    if browser:  # In a thread, since a terminal browser would block the server that it waits for.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    server.run()
