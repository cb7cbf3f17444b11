"""A bot's WebSocket. Live events only wake it: what it sends comes from the change feed."""

import asyncio
import json
import re
import secrets
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from django.db import close_old_connections

from chat.error_reports import OUTAGES, describe
from chat.history import feed
from chat.live.audience import Listener
from chat.live.endpoint import NORMAL, TOO_MANY_SOCKETS, Receive, hub
from chat.live.hub import TRY_AGAIN
from chat.live.outlet import GONE, Outlet, Send
from integrations.slack.outgoing import bot_ids
from integrations.socket_mode import queue, requests, tickets
from integrations.socket_mode.envelopes import envelope_of
from integrations.socket_mode.follower import BotFollower

Result = TypeVar("Result")

MAX_CONNECTIONS = 10
# An acknowledgement may bring a whole message.
MAX_FRAME_BYTES = 1024 * 1024
# How late a second try may be, or an event whose wake-up was lost.
POLL_SECONDS = 2
_ENVELOPE_ID = re.compile(r"[a-z0-9-]{1,40}")


async def bot_socket(scope: Mapping[str, Any], receive: Receive, send: Send) -> None:
    await receive()
    secret, ticket = dict(parse_qsl(scope["query_string"].decode("latin-1"))).get("ticket"), None
    with suppress(*OUTAGES):
        ticket = await _in_thread(tickets.redeem, secret or "")
    code = await Connection(ticket, send).serve(receive) if ticket else NORMAL
    with suppress(*GONE):
        await send({"type": "websocket.close", "code": code})


class Connection:
    def __init__(self, ticket: tickets.Ticket, send: Send) -> None:
        self._bot_id, self._site, self._send = ticket.credential.user_id, ticket.site, send
        self._name, self._woken = f"{secrets.token_hex(8)} {ticket.site}", asyncio.Event()
        self._credential = ticket.credential
        # The hub closes it when the token is revoked, or expires.
        self._listener = Listener(ticket.credential, Outlet(self._wake))

    async def serve(self, receive: Receive) -> int:
        """Returns the close code."""
        task = asyncio.create_task(self._run(receive))
        try:
            return await self._listener.outlet.closed
        finally:
            task.cancel()
            hub().audience.remove(self._listener)
            with suppress(*OUTAGES):
                await _in_thread(requests.hang_up, self._credential, self._name)

    async def _run(self, receive: Receive) -> None:
        try:
            await hub().admit(self._listener)
            count = await _in_thread(requests.keep_alive, self._credential, self._name)
            if count > MAX_CONNECTIONS:
                self._listener.outlet.close(TOO_MANY_SOCKETS)
            if self._listener.outlet.closed.done():
                return
            # Before the handshake, so that nothing is missed that happens once the bot is in.
            await _in_thread(lambda: feed.follow(BotFollower(self._bot_id)))
            await self._send({"type": "websocket.accept", "max_bytes": MAX_FRAME_BYTES})
            app = {"app_id": bot_ids(self._bot_id)["app_id"]}
            hello = {"type": "hello", "num_connections": count, "connection_info": app}
            await self._send({"type": "websocket.send", "text": json.dumps(hello)})
            async with asyncio.TaskGroup() as both:
                both.create_task(self._tell())
                both.create_task(self._listen(receive))
        except* GONE:
            pass
        except* Exception as failed:  # noqa: BLE001 (`describe` logs it, and the bot reconnects)
            describe(failed.exceptions[0])
        self._listener.outlet.close(TRY_AGAIN)

    async def _wake(self, _live_event: dict[str, Any]) -> None:
        self._woken.set()

    async def _tell(self) -> None:
        while True:
            self._woken.clear()
            frames, has_more = await _in_thread(self._next_frames)
            for frame in frames:
                await self._send({"type": "websocket.send", "text": frame})
            if not has_more:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._woken.wait(), POLL_SECONDS)

    async def _listen(self, receive: Receive) -> None:
        while (frame := await receive())["type"] != "websocket.disconnect":
            await _in_thread(self._acknowledge, frame.get("text") or frame.get("bytes") or "")
        self._listener.outlet.close(NORMAL)

    def _next_frames(self) -> tuple[list[str], bool]:
        requests.keep_alive(self._credential, self._name)
        has_more = feed.follow(BotFollower(self._bot_id))
        frames = [] if self._credential.read_only else requests.take(self._bot_id)
        taken = queue.take(self._bot_id)
        for due in taken:
            if envelope := envelope_of(self._bot_id, due, self._site):
                frames.append(msgspec.json.encode(envelope).decode())
            else:
                queue.forget(self._bot_id, due.id)
        return frames, has_more or len(taken) == queue.BATCH

    def _acknowledge(self, frame: str | bytes) -> None:
        with suppress(ValueError, RecursionError):
            match json.loads(frame):
                case {"envelope_id": str(id_), **rest} if _ENVELOPE_ID.fullmatch(id_):
                    if id_.startswith(requests.PREFIX):
                        requests.answer(self._bot_id, id_, rest.get("payload"))
                    else:
                        queue.forget(self._bot_id, id_)


async def _in_thread(work: Callable[..., Result], *args: object) -> Result:
    def run() -> Result:
        close_old_connections()
        return work(*args)

    return await asyncio.to_thread(run)
