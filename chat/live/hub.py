"""Joins a process's subscription to its sockets, and keeps checking that they may listen."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle
from threading import Thread
from typing import Any, TypeVar

from django.db import close_old_connections
from redis import RedisError

from chat.error_reports import OUTAGES
from chat.identity import credentials, presence
from chat.live import frames, subscriber
from chat.live.audience import Audience, Listener
from chat.rooms.access import readable_chat_ids
from chat.storage import events
from chat.storage.events import Event

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

HEARTBEAT_SECONDS = 25
SUBSCRIBE_SECONDS = 5
LOGGED_OUT, TRY_AGAIN = 4401, 1013
READY, RESYNC, PING = (frames.encode({"type": name}) for name in ("ready", "resync", "ping"))


class Hub:
    def __init__(self) -> None:
        self.audience = Audience()
        self._loop = asyncio.get_running_loop()
        # Its own threads, so that slow requests cannot hold up the sockets.
        self._threads = ThreadPoolExecutor(4, thread_name_prefix="live")
        self._tasks: set[asyncio.Task[None]] = set()
        self._end_timers: dict[int, asyncio.TimerHandle] = {}
        self._subscribed = asyncio.Event()
        Thread(
            target=subscriber.listen, args=(self._on_subscribed, self._on_events), daemon=True
        ).start()
        self._spawn(self._beat())

    async def in_thread(self, work: Callable[..., Result], *args: object) -> Result:
        def run() -> Result:
            close_old_connections()
            return work(*args)

        return await self._loop.run_in_executor(self._threads, run)

    async def admit(self, listener: Listener, greeting: str = READY) -> None:
        try:
            await asyncio.wait_for(self._subscribed.wait(), SUBSCRIBE_SECONDS)
            if listener.outlet.closed.done():
                return
            self.audience.add(listener)
            await self._watch_end_date(listener.credential.user_id)
            chat_ids = await self.in_thread(_look_up, listener.credential)
        except Exception as error:  # noqa: BLE001
            logger.warning("A socket was turned away: %s: %s", type(error).__name__, error)
            listener.outlet.close(TRY_AGAIN)
            return
        if chat_ids is None:
            listener.outlet.close(LOGGED_OUT)
        elif not listener.outlet.closed.done():
            self.audience.settle(listener, chat_ids)
            listener.outlet.write(greeting)
            if (expires_at := listener.credential.expires_at) is not None:
                self._close_in(expires_at - time.time(), listener)

    def _close_in(self, seconds: float, listener: Listener) -> None:
        timer = self._loop.call_later(seconds, listener.outlet.close, LOGGED_OUT)
        listener.outlet.closed.add_done_callback(lambda _closed: timer.cancel())

    def _on_subscribed(self) -> None:
        self._loop.call_soon_threadsafe(self._start_over)

    def _start_over(self) -> None:
        """A removal may be among the lost events, so everyone's access is looked up afresh."""
        self._subscribed.set()
        for listener in self.audience.everyone():
            if listener.changes is None:
                self.audience.add(listener)
                self._spawn(self.admit(listener, RESYNC))
            else:
                listener.outlet.close(TRY_AGAIN)

    def _on_events(self, batch: list[Event]) -> None:
        """In the subscriber's thread. It waits for the delivery, which may change who listens."""
        if heard := self.audience.heard(batch):
            close_old_connections()
            delivery = self._deliver(frames.with_json(heard))
            asyncio.run_coroutine_threadsafe(delivery, self._loop).result()

    async def _deliver(self, batch: Sequence[tuple[Event, str]]) -> None:
        for user_id in {
            event.target_id for event, _ in batch if event.kind == events.RECHECK_LOGINS
        }:
            await self._recheck(user_id)
        self.audience.deliver(batch)

    async def _recheck(self, user_id: int) -> None:
        await self._watch_end_date(user_id)
        await self._drop_logged_out(list(self.audience.by_user.get(user_id, ())))

    async def _watch_end_date(self, user_id: int) -> None:
        """Nothing announces a guest's end date when it comes.

        Call it before checking credentials: it cannot tell a date that has just passed from none.
        """
        left = await self.in_thread(credentials.seconds_left, user_id)
        if timer := self._end_timers.pop(user_id, None):
            timer.cancel()
        if left is not None and user_id in self.audience.by_user:
            self._end_timers[user_id] = self._loop.call_later(
                left, lambda: self._spawn(self._recheck(user_id))
            )

    async def _beat(self) -> None:
        """A share of the users each second, because all at once would hold up messages."""
        for turn in cycle(range(HEARTBEAT_SECONDS)):
            await asyncio.sleep(1)
            by_user = self.audience.by_user
            user_ids = [user_id for user_id in by_user if user_id % HEARTBEAT_SECONDS == turn]
            listeners = [one for id_ in user_ids for one in by_user[id_] if one.changes is None]
            if not listeners:
                continue
            # A page's script cannot see the protocol's own pings.
            for listener in listeners:
                listener.outlet.write(PING)
            try:
                await self._drop_logged_out(listeners)
                await self.in_thread(presence.mark_online, user_ids)
            except (RedisError, *OUTAGES) as error:
                logger.warning("A heartbeat failed: %s: %s", type(error).__name__, error)

    async def _drop_logged_out(self, listeners: Sequence[Listener]) -> None:
        valid = await self.in_thread(credentials.still_valid, [one.credential for one in listeners])
        for listener, is_valid in zip(listeners, valid, strict=True):
            if not is_valid:
                listener.outlet.close(LOGGED_OUT)

    def _spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _look_up(credential: credentials.Credential) -> list[int] | None:
    if credentials.verify(credential) is None:
        return None
    presence.mark_online([credential.user_id])
    return readable_chat_ids(credential.user_id)
