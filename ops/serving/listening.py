"""The web server's socket and options, shared by `serve` and `runserver`."""

import errno
import socket
import sys

import uvicorn

from chat.errors import Invalid
from chat.live.protocol import SharedFrames

BACKLOG = 4096
# Clients only listen on the events socket, so nothing honest sends a large frame.
MAX_FRAME_BYTES = 4096
# Longer than a proxy's, so that the proxy is the one to close an idle connection.
KEEP_ALIVE_SECONDS = 75
NOT_READING_MS = 60_000


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=BACKLOG)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise Invalid(
                f"Port {port} on {host} is already in use. Stop what uses it, or choose another."
            ) from None
        raise Invalid(f"Cannot listen on {host}, port {port}: {error}.") from None
    if sys.platform == "linux":  # Connections inherit it: one that takes no more data is dropped.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, NOT_READING_MS)
    return listener


def url_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)  # noqa: S104
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def run_web_server(listener: socket.socket) -> None:
    config = uvicorn.Config(
        "config.asgi:application",
        lifespan="off",
        ws=SharedFrames,
        ws_max_size=MAX_FRAME_BYTES,
        ws_per_message_deflate=False,  # it triples the memory of a socket
        backlog=BACKLOG,
        timeout_keep_alive=KEEP_ALIVE_SECONDS,
        timeout_graceful_shutdown=5,
        server_header=False,
        log_config=None,
        access_log=False,  # some paths hold a secret
    )
    # A message changes threads several times, and each time waits this long for a busy search.
    sys.setswitchinterval(0.0003)
    uvicorn.Server(config).run([listener])
