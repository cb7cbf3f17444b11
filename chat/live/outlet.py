"""The sending end of one WebSocket. A slow reader is never waited for."""

import asyncio
import types
from collections.abc import Awaitable, Callable, Coroutine, Generator, Sequence
from contextlib import suppress
from typing import Any

Send = Callable[[dict[str, Any]], Coroutine[Any, Any, None]]

# In characters. A reader this far behind reconnects and reads what it missed from history.
MAX_BACKLOG = 4_000_000
TOO_SLOW = 1013
# What a server raises for a socket that has closed meanwhile.
GONE = (OSError, RuntimeError)


def frame(json_events: Sequence[str]) -> str:
    return json_events[0] if len(json_events) == 1 else f"[{','.join(json_events)}]"


class Outlet:
    __slots__ = ("_backlog", "_backlog_size", "_catching_up", "_send", "closed")

    def __init__(self, send: Send) -> None:
        self._send = send
        self._backlog: list[str] = []
        self._backlog_size = 0
        self._catching_up: asyncio.Task[None] | None = None
        # Gives the close code.
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()

    def write(self, text: str) -> None:
        """Sends a frame now if the socket takes it, and merges it with those that wait if not."""
        if self.closed.done():
            return
        if self._catching_up:
            self._hold(text)
            return
        # Taking the first step here saves a task and a queue for each socket and event.
        sending = self._send({"type": "websocket.send", "text": text})
        try:
            blocker = sending.send(None)
        except (StopIteration, *GONE):
            return
        self._catching_up = asyncio.create_task(self._catch_up(_resumed(sending, blocker)))

    def close(self, code: int) -> None:
        self._backlog.clear()
        if not self.closed.done():
            self.closed.set_result(code)

    def _hold(self, text: str) -> None:
        self._backlog.append(text[1:-1] if text[0] == "[" else text)
        self._backlog_size += len(text)
        if self._backlog_size > MAX_BACKLOG:
            self.close(TOO_SLOW)

    async def _catch_up(self, blocked: Awaitable[None]) -> None:
        with suppress(*GONE):
            await blocked
            while self._backlog:
                text = f"[{','.join(self._backlog)}]"
                self._backlog, self._backlog_size = [], 0
                await self._send({"type": "websocket.send", "text": text})
        self._catching_up = None


@types.coroutine
def _resumed(started: Coroutine[Any, Any, None], blocker: object) -> Generator[Any, Any, None]:
    yield blocker
    yield from started.__await__()
