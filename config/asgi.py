"""The web application: `uvicorn config.asgi:application`."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup()

# These need the apps to be loaded.
from chat.live.endpoint import events_socket  # noqa: E402
from chat.web.handler import Handler  # noqa: E402
from chat.web.pools import Pools  # noqa: E402
from integrations.socket_mode.endpoint import bot_socket  # noqa: E402
from integrations.socket_mode.tickets import PATH as BOT_SOCKET  # noqa: E402
from ops.metrics.worker import measured  # noqa: E402

# Threads by path; the first that matches counts. Talk needs no SQL, so with threads of its own it
# goes on beside slow work and a frozen MySQL, and so does the check that reports those.
THREADS = {
    r"^/api/v1/chats/\d+/(messages|threads/\d+)$|^/slack/api/chat\.postMessage$": 6,
    r"^/healthz$": 3,
    r"/(search|suggestions|export|files|avatar)$|^/slack/uploads/": 6,
    # These wait for a bot, which may need the other threads to answer.
    r"^/api/v1/chats/.+/(commands|clicks)$": 9,
    # These wait for the provider, which may be down.
    r"^/login/sso": 6,
    r"": 12,
}
http = measured(Handler(Pools(THREADS)))


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        socket = bot_socket if scope["path"] == BOT_SOCKET else events_socket
        await socket(scope, receive, send)
    elif scope["type"] == "http":
        await http(scope, receive, send)
