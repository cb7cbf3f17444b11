"""What only a web process knows: its sockets, and how long its sends take."""

import os
import re
import socket
import threading
import time
from bisect import bisect_left
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import msgspec
from django.conf import settings

from chat.error_reports import OUTAGES
from chat.live.endpoint import hub
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.scripts import write_when_full

Application = Callable[[Any, Any, Any], Awaitable[None]]

KEY = "tc:metrics:workers"
REPORT_SECONDS = 5
GONE_AFTER_MS = 20_000
BUCKETS = [0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, float("inf")]
SEND_PATH = re.compile(r"/api/v1/chats/\d+/messages")


class Report(msgspec.Struct):
    sends: list[int]  # by bucket
    send_seconds: float = 0
    sockets: int = 0
    at: int = 0


_own = Report([0] * len(BUCKETS))


def measured(http: Application) -> Application:
    if not settings.TIDECHAT_METRICS_TOKEN:
        return http
    threading.Thread(target=_keep_reporting, daemon=True).start()

    async def timed(scope: Any, receive: Any, send: Any) -> None:
        started = time.perf_counter()
        await http(scope, receive, send)
        if scope.get("method") == "POST" and SEND_PATH.fullmatch(scope["path"]):
            seconds = time.perf_counter() - started
            _own.sends[bisect_left(BUCKETS, seconds)] += 1
            _own.send_seconds += seconds

    return timed


def report() -> None:
    # The hub is made by the first socket, on the event loop.
    listening = list(hub().audience.by_user.values()) if hub.cache_info().currsize else []
    _own.sockets, _own.at = sum(map(len, listening)), now_ms()
    name = f"{socket.gethostname()}:{os.getpid()}"
    write_when_full("HSET", KEY, name, msgspec.msgpack.encode(_own))


def reports() -> dict[str, Report]:
    """By worker. Those that have fallen silent are forgotten."""
    stored: Any = redis().hgetall(KEY)
    found = {
        name.decode(): msgspec.msgpack.decode(one, type=Report) for name, one in stored.items()
    }
    oldest = now_ms() - GONE_AFTER_MS
    if gone := [name for name, one in found.items() if one.at < oldest]:
        redis().hdel(KEY, *gone)
    return {name: one for name, one in found.items() if name not in gone}


def _keep_reporting() -> None:
    while True:
        with suppress(*OUTAGES):
            report()
        time.sleep(REPORT_SECONDS)
