"""All that a tab says over its socket: whether somebody is using it."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress

from redis import RedisError

from chat.error_reports import OUTAGES
from chat.identity import presence
from chat.live.hub import Hub

# So that a client that floods its socket does not flood Redis.
AT_MOST_EVERY_SECONDS = 0.5


class Activity:
    __slots__ = ("_hub", "_marked_at", "_tab", "_user_id")

    def __init__(self, hub: Hub, user_id: int) -> None:
        self._hub, self._user_id = hub, user_id
        self._marked_at = -AT_MOST_EVERY_SECONDS
        # Empty while it is idle.
        self._tab = ""

    async def hear(self, text: str | None) -> None:
        if text == "active" and time.monotonic() >= self._marked_at + AT_MOST_EVERY_SECONDS:
            self._marked_at, self._tab = time.monotonic(), secrets.token_hex(8)
            await self._mark(presence.mark_active)
        elif text == "idle" and self._tab:
            await self._mark(presence.mark_idle)
            self._tab = ""

    async def _mark(self, mark: Callable[[int, str], None]) -> None:
        with suppress(RedisError, *OUTAGES):  # The mark expires, and the tab repeats it.
            await self._hub.in_thread(mark, self._user_id, self._tab)
