"""The groups that have a check queue at present, each with its running collector."""

import asyncio
import logging
from collections.abc import Iterable

from aiormq.abc import AbstractChannel
from django.conf import settings
from redis.exceptions import ResponseError

from vk_pipeline import state
from vk_pipeline.batching.collector import Collector
from vk_pipeline.batching.pressure import Pressure
from vk_pipeline.batching.waiting import WaitingIds
from vk_pipeline.broker import names, topology
from vk_pipeline.broker.connection import Broker
from vk_pipeline.broker.inbox import Inbox

logger = logging.getLogger(__name__)


class Registry:
    def __init__(self, broker: Broker, channel: AbstractChannel, tasks: asyncio.TaskGroup) -> None:
        self.collectors: dict[int, Collector] = {}
        self.pressure = Pressure()
        # Held while forwarding to a check queue and while removing one, so the two never cross.
        self.lock = asyncio.Lock()
        self._broker = broker
        self._channel = channel
        self._tasks = tasks
        self._running: dict[int, asyncio.Task[None]] = {}

    async def restore(self) -> None:
        """Also groups whose ids wait in Redis for a broker that has lost their queues."""
        queues = await self._broker.management.group_queues(names.CHECK_PREFIX)
        others = await asyncio.to_thread(state.known_groups) - queues.keys()
        undrained = [each for each in others if not await _is_drained(each)]
        await self.open([*queues, *undrained])

    async def open(self, group_ids: Iterable[int]) -> None:
        async with asyncio.TaskGroup() as openings:
            for group_id in set(group_ids) - self.collectors.keys():
                openings.create_task(self._open(group_id))

    async def remove_idle(self) -> None:
        """The work of the timer `message-check-inactivity`."""
        for group_id, collector in list(self.collectors.items()):
            async with self.lock:
                is_idle = collector.idle_seconds > settings.TIDECHAT_VK_IDLE_SECONDS
                if is_idle and await _is_drained(group_id):
                    await self._remove(group_id)

    async def _open(self, group_id: int) -> None:
        await asyncio.to_thread(state.remember, group_id)
        # In this order, so that whoever sees the check queue can count on both.
        await self._broker.declare(names.batch_queue(group_id))
        await self._broker.declare(names.check_queue(group_id))
        inbox = await Inbox(self._channel, names.check_queue(group_id)).open()
        collector = Collector(self._broker, inbox, group_id, self.pressure)
        self.collectors[group_id] = collector
        self._running[group_id] = self._tasks.create_task(collector.run())

    async def _remove(self, group_id: int) -> None:
        """A message that slips in meanwhile is in Redis or in the queue, and the group reopens."""
        await self.collectors.pop(group_id).inbox.cancel()
        await self._running.pop(group_id)
        queue = names.check_queue(group_id)
        if await _is_drained(group_id) and await topology.delete_if_empty(self._broker, queue):
            logger.info("Group %s is idle; %s is removed.", group_id, queue)
        else:
            await self._open(group_id)


async def _is_drained(group_id: int) -> bool:
    try:
        return await asyncio.to_thread(WaitingIds(group_id).is_drained)
    except ResponseError:  # A damaged key is its own group's trouble, which its collector reports.
        return False
