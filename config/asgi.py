"""The web application: `uvicorn config.asgi:application`."""

import os
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# Django runs on a fixed pool of threads, each of which keeps its MySQL connection open.
THREADS = 12
django = get_wsgi_application()

# These need the apps to be loaded.
from chat.live.endpoint import events_socket  # noqa: E402
from chat.web.chunked import taking_chunked_bodies  # noqa: E402
from chat.web.express import Express  # noqa: E402
from ops.metrics.worker import measured  # noqa: E402

wsgi: Any = taking_chunked_bodies(django)
usual: Any = WSGIMiddleware(wsgi, workers=THREADS)
http = measured(Express(usual))


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await events_socket(scope, receive, send)
    else:
        await http(scope, receive, send)
