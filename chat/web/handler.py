"""Every HTTP request's way into Django. Only the event loop ever waits for the client.

Django's own ASGI handler would start a thread, and so open a MySQL connection, for each request.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextvars import copy_context
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.db import close_old_connections
from django.http.response import HttpResponseBase
from django.utils.translation import gettext_lazy as _

from chat.errors import Busy
from chat.web.bodies import SMALL_BYTES, Receive, read_body
from chat.web.pools import Pools

Send = Callable[[dict[str, Any]], Awaitable[None]]

BLOCK_BYTES = 256 * 1024
# Refusing is quick, so a queue behind a frozen server empties instead of growing.
QUEUE_SECONDS = 20


class Handler(BaseHandler):
    def __init__(self, pools: Pools) -> None:
        self.pools = pools
        self.load_middleware()

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        with SpooledTemporaryFile(SMALL_BYTES) as body:
            request: Any = ASGIRequest(scope, body)
            run = self.pools.runner_for(request)
            try:
                await read_body(request, receive, body, run)
            except Exception as error:  # noqa: BLE001 (`refuse_early` answers with it)
                request.refusal = error
            response, block, read_on = await run(self._respond, request, time.monotonic())

        await send(_head(response))
        if read_on:
            hung_up = asyncio.ensure_future(receive())
            try:
                while block and not hung_up.done():
                    await send({"type": "http.response.body", "body": block, "more_body": True})
                    block = await run(read_on)
            finally:
                hung_up.cancel()
                await run(response.close)
        await send({"type": "http.response.body", "body": block})
        # Django's middleware ties each request into a cycle, which would wait for the collector.
        vars(request).clear()

    def _respond(
        self, request: Any, queued_at: float
    ) -> tuple[Any, bytes, Callable[[], bytes] | None]:
        """The response, the start of its body, and what gives more of that if there may be any."""
        if time.monotonic() - queued_at > QUEUE_SECONDS:
            request.refusal = Busy(_("The server is too busy to answer. Try again shortly."))
        close_old_connections()
        response: Any = self.get_response(request)
        parts = iter(response) if response.streaming else _in_blocks(response.content)
        block = _next_block(parts)
        if len(block) >= BLOCK_BYTES:
            # Whichever thread goes on needs the request's language.
            return response, block, partial(copy_context().run, _next_block, parts)
        response.close()
        return response, block, None


def _in_blocks(content: bytes) -> Iterator[bytes]:
    """Writing megabytes to a socket at once would hold up the event loop."""
    return (content[start : start + BLOCK_BYTES] for start in range(0, len(content), BLOCK_BYTES))


def _next_block(parts: Iterator[bytes]) -> bytes:
    block = bytearray()
    for part in parts:
        block += part
        if len(block) >= BLOCK_BYTES:
            break
    return bytes(block)


def _head(response: HttpResponseBase) -> dict[str, Any]:
    cookies = (("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())
    headers = [
        (name.encode(), value.encode("latin-1")) for name, value in (*response.items(), *cookies)
    ]
    return {"type": "http.response.start", "status": response.status_code, "headers": headers}
