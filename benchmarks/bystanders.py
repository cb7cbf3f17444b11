"""People who go on chatting while something else is measured, and how long they wait."""

import asyncio
import gc
import json
import time
from collections.abc import Awaitable, Callable, Coroutine
from itertools import count
from typing import TypeVar

import uvloop

from benchmarks import stage, wire

PER_SECOND = 100
Result = TypeVar("Result")

# What goes on beside the talk, which lasts as long as this does.
Trouble = Callable[[], Awaitable[object]]


async def on_schedule(
    trouble: Trouble, request: Callable[[int], Coroutine[None, None, Result]]
) -> list[Result]:
    """Begins each request at its time, however long the earlier ones take."""
    going, started, requests = asyncio.ensure_future(trouble()), time.perf_counter(), []
    for number in count():
        await asyncio.sleep(started + number / PER_SECOND - time.perf_counter())
        if going.done():
            break
        requests.append(asyncio.create_task(request(number)))
    await going
    return await asyncio.gather(*requests)


class Bystanders:
    def __init__(self, port: int) -> None:
        self.port, self.team = port, stage.people(40)
        self.chat_id = stage.channel(self.team)
        self._callers = [stage.bearer(user) for user in self.team]

    def waits_beside(self, trouble: Trouble) -> list[tuple[str, float]]:
        """Milliseconds for each "send" and "read"."""
        gc.freeze()  # Or this process's own collections would count as the server's delays.
        return uvloop.run(on_schedule(trouble, self._timed))

    async def _timed(self, number: int) -> tuple[str, float]:
        headers = self._callers[number // 2 % len(self._callers)]
        kind = "read" if number % 2 else "send"
        body = json.dumps({"text": stage.TEXT}).encode() if kind == "send" else b""
        path = f"/api/v1/chats/{self.chat_id}/messages"
        request = wire.request("POST" if body else "GET", path, headers, body)
        sent = time.perf_counter()
        await wire.exchange(self.port, iter([request]), bool)
        return kind, (time.perf_counter() - sent) * 1000
