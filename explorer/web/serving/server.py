"""Listening for requests: the owner's on this machine, or anyone's."""

import errno
import ipaddress
import logging
import re
import socket
import sys
import threading
import webbrowser
from collections.abc import Callable, Sequence
from contextlib import suppress

from waitress import create_server

from explorer.corpus.store import Corpus
from explorer.errors import LexidriftError
from explorer.ingest.limits import MAX_UPLOAD_BYTES

LOOPBACK = "127.0.0.1"
_PORTS_TRIED = 100
_MOST_CONNECTIONS = 4_000
#: select() fails past 1,024 open files. An idle connection is closed soon, so that it keeps no reader out for long.
_WAITING = {"asyncore_use_poll": True, "channel_timeout": 30, "cleanup_interval": 5}


def listen(port: int, host: str = LOOPBACK, tries: int = _PORTS_TRIED) -> socket.socket:
    """A socket on `port`, or on the next one that is free."""
    for candidate in range(port, min(port + tries, 65536)):
        try:
            return socket.create_server(
                (host, candidate), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            )
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise LexidriftError(
                    f"{host} is not an address of this machine. For all of its addresses, give: --host 0.0.0.0"
                ) from error
    ports = f"Port {port} is not" if tries == 1 else f"No port from {port} to {candidate} is"
    raise LexidriftError(f"{ports} free. Choose another, for example: --port 9000")


def checked_prefix(prefix: str) -> str:
    """As /a/b, or empty."""
    if not re.fullmatch(r"/?([\w~-][\w.~-]*(/|$))*", prefix, re.ASCII):
        raise LexidriftError(f"“{prefix}” is not a path prefix. Give one such as: --prefix /lexidrift")
    return f"/{prefix.strip('/')}".rstrip("/")


def _most_connections() -> int:
    """Each is an open file, and may have another for its buffer. Windows has only select(), for 512 sockets."""
    if sys.platform == "win32":
        return 500
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = 2 * _MOST_CONNECTIONS + 200
    with suppress(ValueError, OSError):
        resource.setrlimit(
            resource.RLIMIT_NOFILE, (max(allowed, wanted if most < 0 else min(wanted, most)), most)
        )
    return min(_MOST_CONNECTIONS, (resource.getrlimit(resource.RLIMIT_NOFILE)[0] - 200) // 2)


def start_server(
    corpora: Sequence[Corpus], *, host: str, port: int, prefix: str, public: bool, browser: bool
) -> Callable[[], None]:
    """Gives the call that serves until it is interrupted. Whatever others could reach is read-only."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # A page load queues a few files.
    prefix, host = checked_prefix(prefix), LOOPBACK if host == "localhost" else host
    public = public or bool(prefix) or host != LOOPBACK
    if len(corpora) > 1 and not public:
        raise LexidriftError("Several corpora can be named only to publish them. Add --public, or name one.")
    if public and not corpora:
        raise LexidriftError("The demo was deleted. Name the corpus to publish, or “demo” to bring it back.")
    # A published address must stay what the proxy and the readers were told.
    bound = listen(port, host, 1 if public else _PORTS_TRIED)
    address, port = bound.getsockname()[:2]
    everywhere = ipaddress.ip_address(address).is_unspecified
    name = socket.gethostname() if everywhere else f"[{host}]" if ":" in host else host
    url = f"http://{name}:{port}{prefix}/"
    if browser and not public:
        # It starts while Dash loads. In a thread, since a terminal browser would block until it is closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
    if public:
        from explorer.web.serving.site import MAX_REQUEST_BYTES, create_site

        limits = {
            "threads": 12,
            "connection_limit": _most_connections(),
            "max_request_body_size": MAX_REQUEST_BYTES,
        }
        server = create_server(
            create_site(corpora, prefix), sockets=[bound], url_prefix=prefix, **limits | _WAITING
        )
    else:
        from explorer.web.serving.hub import create_hub

        limits = {"threads": 6, "max_request_body_size": MAX_UPLOAD_BYTES + 1}
        server = create_server(
            create_hub(*corpora), sockets=[bound], clear_untrusted_proxy_headers=False, **limits | _WAITING
        )
    print(f"Lexidrift is {'published, read-only, ' if public else ''}at {url}", flush=True)
    print("Press Ctrl+C to stop it.", file=sys.stderr)
    return server.run
