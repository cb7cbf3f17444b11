"""One group's consumer of `message-check-<group_id>` and its flush timer, as a single task."""

import asyncio
from collections import defaultdict

from aiormq.abc import DeliveredMessage
from django.conf import settings
from redis.exceptions import RedisError

from vk_pipeline import state
from vk_pipeline.batching.announcements import read_or_set_aside
from vk_pipeline.batching.pressure import Pressure
from vk_pipeline.batching.waiting import InFlight, WaitingIds
from vk_pipeline.broker import names
from vk_pipeline.broker.connection import Broker
from vk_pipeline.broker.inbox import Inbox, acknowledge
from vk_pipeline.payloads import BATCH_SIZE, Announcement, Batch, encode

# Under load a batch is left to fill: many small ones would slow the pipeline down yet more.
BUSY_FROM_IDS_PER_TICK = 20
MAX_HELD_TICKS = 10
RETRY_SECONDS = 1


class Collector:
    def __init__(self, broker: Broker, inbox: Inbox, group_id: int, pressure: Pressure) -> None:
        self.group_id = group_id
        self.inbox = inbox
        self.waiting = WaitingIds(group_id)
        self._broker = broker
        self._pressure = pressure
        self._clock = asyncio.get_running_loop().time
        self._last_message = self._clock()
        self._arrived_this_tick: dict[int, int] = defaultdict(int)
        self._held_ticks: dict[int, int] = defaultdict(int)
        self._unstored: list[Announcement] = []
        self._unacknowledged: list[DeliveredMessage] = []

    @property
    def idle_seconds(self) -> float:
        return self._clock() - self._last_message

    async def run(self) -> None:
        """Ends once the inbox is cancelled and all that it held is in Redis."""
        while True:
            try:
                return await self._collect()
            except RedisError as error:
                await asyncio.to_thread(state.note_error, self.group_id, error)
                await asyncio.sleep(RETRY_SECONDS)

    async def _collect(self) -> None:
        for batch in await asyncio.to_thread(self.waiting.in_flight):
            await self._publish(batch)
        await self._store()
        tick_at = self._clock() + settings.TIDECHAT_VK_FLUSH_SECONDS
        while not self.inbox.is_spent:
            deliveries = await self.inbox.take(until=tick_at)
            self._unacknowledged += deliveries
            self._unstored += await read_or_set_aside(self._broker, self.inbox.queue, deliveries)
            await self._store()
            if self._clock() >= tick_at:
                await self._tick()
                tick_at = self._clock() + settings.TIDECHAT_VK_FLUSH_SECONDS

    async def _store(self) -> None:
        ids_by_peer = defaultdict(list)
        for each in self._unstored:
            ids_by_peer[0 if each.message_id else each.peer_id].append(each.message_id or each.cmid)
        full = []
        for peer_id, ids in ids_by_peer.items():
            self._last_message = self._clock()
            self._arrived_this_tick[peer_id] += len(ids)
            if await asyncio.to_thread(self.waiting.add, ids, peer_id) >= BATCH_SIZE:
                full.append(peer_id)
        for delivery in self._unacknowledged:
            await acknowledge(delivery)
        self._unstored, self._unacknowledged = [], []
        for peer_id in full:
            await self._flush(peer_id, at_least=BATCH_SIZE)

    async def _tick(self) -> None:
        for peer_id in await asyncio.to_thread(self.waiting.peers):
            is_busy = self._arrived_this_tick[peer_id] >= BUSY_FROM_IDS_PER_TICK
            is_filling = is_busy or self._pressure.intake_is_behind
            if is_filling and self._held_ticks[peer_id] < MAX_HELD_TICKS:
                self._held_ticks[peer_id] += 1
                await self._flush(peer_id, at_least=BATCH_SIZE)
            else:
                self._held_ticks.pop(peer_id, None)
                await self._flush(peer_id, at_least=1)
        self._arrived_this_tick.clear()

    async def _flush(self, peer_id: int, *, at_least: int) -> None:
        while self._pressure.permits(self.group_id):
            batch = await asyncio.to_thread(self.waiting.take, peer_id, at_least)
            if batch is None:
                return
            self._held_ticks.pop(peer_id, None)
            await self._publish(batch)

    async def _publish(self, batch: InFlight) -> None:
        request = Batch(
            message_ids=[] if batch.peer_id else batch.ids,
            cmids=batch.ids if batch.peer_id else [],
            peer_id=batch.peer_id,
            preview_length=settings.TIDECHAT_VK_PREVIEW_LENGTH,
            extended=settings.TIDECHAT_VK_EXTENDED,
            fields=settings.TIDECHAT_VK_FIELDS,
            group_id=self.group_id,
        )
        await self._broker.publish(
            names.batch_queue(self.group_id),
            encode(request),
            message_id=f"{self.group_id}:{batch.number}",
        )
        await asyncio.to_thread(self.waiting.confirm, batch)
