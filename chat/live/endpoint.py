"""The WebSocket at /api/v1/events. Clients act through the HTTP routes, not through it."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from django.conf import settings
from django.http import parse_cookie

from chat.error_reports import OUTAGES
from chat.identity import credentials
from chat.identity.authentication import bearer_credential
from chat.identity.credentials import Credential
from chat.live.activity import Activity
from chat.live.audience import Listener
from chat.live.hub import LOGGED_OUT, TRY_AGAIN, Hub
from chat.live.outlet import GONE, Outlet, Send
from chat.storage.sessions import SessionStore

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

PATH = "/api/v1/events"
MAX_SOCKETS_PER_USER = 200
TOO_MANY_SOCKETS = 4429
NORMAL = 1000

hub = cache(Hub)


async def events_socket(scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
    await receive()
    try:
        credential = await hub().in_thread(_credential, scope)
    except OUTAGES:
        await _turn_away(send, TRY_AGAIN)
        return
    except PermissionError:
        await send({"type": "websocket.close"})
        return
    if credential is None:
        await _turn_away(send, LOGGED_OUT)
    elif _has_too_many(credential.user_id):
        await _turn_away(send, TOO_MANY_SOCKETS)
    else:
        await send({"type": "websocket.accept"})
        await _serve(Listener(credential, Outlet(send)), receive, send)


async def _serve(listener: Listener, receive: Receive, send: Send) -> None:
    activity = Activity(hub(), listener.credential.user_id)
    watcher = asyncio.create_task(_hear_until_disconnect(listener.outlet, activity, receive))
    try:
        await hub().admit(listener)
        code = await listener.outlet.closed
    finally:
        hub().audience.remove(listener)
        watcher.cancel()
    with suppress(*GONE):
        await send({"type": "websocket.close", "code": code})
    await activity.hear("idle")


async def _hear_until_disconnect(outlet: Outlet, activity: Activity, receive: Receive) -> None:
    while (message := await receive())["type"] != "websocket.disconnect":
        await activity.hear(message.get("text"))
    outlet.close(NORMAL)


async def _turn_away(send: Send, code: int) -> None:
    """After the handshake, because a browser tells a page nothing about a refused one."""
    await send({"type": "websocket.accept"})
    await send({"type": "websocket.close", "code": code})


def _credential(scope: Mapping[str, Any]) -> Credential | None:
    """None for a browser whose login has ended. Any other stranger gets a PermissionError."""
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    if scope["path"] != PATH:
        raise PermissionError
    if bearer := bearer_credential(headers.get("authorization", "")):
        if not credentials.verify(bearer):
            raise PermissionError
        return bearer
    # Browsers attach cookies to a socket that any site opens, so the Origin stands in for CSRF.
    origin = headers.get("origin", "")
    if (
        origin.partition("://")[2] != headers.get("host")
        and origin not in settings.CSRF_TRUSTED_ORIGINS
    ):
        raise PermissionError
    session_key = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME)
    return Credential.of_session(SessionStore(session_key))


def _has_too_many(user_id: int) -> bool:
    sockets = len(hub().audience.by_user.get(user_id, ()))
    return bool(settings.TIDECHAT_RATE_LIMITS) and sockets >= MAX_SOCKETS_PER_USER
