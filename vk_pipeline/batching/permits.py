"""Back-pressure: a group sends batches only while its consumer keeps up."""

import asyncio
import logging

from django.conf import settings

from vk_pipeline import health, state
from vk_pipeline.batching.pressure import Pressure
from vk_pipeline.broker import names
from vk_pipeline.broker.management import Management, ManagementError, QueueFigures

logger = logging.getLogger(__name__)

MAX_UNACKNOWLEDGED_BYTES = 100_000


def is_permitted(queue: QueueFigures) -> bool:
    # With no consumer nothing is ever unacknowledged, however long the backlog.
    return (
        queue.message_bytes_unacknowledged < MAX_UNACKNOWLEDGED_BYTES
        and queue.message_bytes_ready < int(settings.TIDECHAT_VK_MAX_READY_BYTES)
    )


class QueueCheck:
    """The work of the timer `vk-queue-check`."""

    def __init__(self, management: Management, pressure: Pressure) -> None:
        self._management = management
        self._pressure = pressure
        self._saved: dict[int, QueueFigures] = {}

    async def __call__(self) -> None:
        try:
            queues = await self._management.queues("vk-")
        except ManagementError as error:
            logger.warning("The permits stay as they are. %s", error)
            await asyncio.to_thread(health.report, health.Health(error=str(error)))
            return
        by_group = {group: queue for queue in queues if (group := names.group_of(queue.name))}
        for group_id in by_group.keys() | self._saved.keys():
            # A queue that was deleted comes back new with the group's next batch.
            await self._apply(group_id, by_group.get(group_id, QueueFigures("")))
        sizes = {queue.name: queue.messages for queue in queues}
        shelved = health.Health(sizes.get(names.DEAD_LETTERS, 0), sizes.get(names.PARKED, 0))
        await asyncio.to_thread(health.report, shelved)

    async def _apply(self, group_id: int, queue: QueueFigures) -> None:
        permit = is_permitted(queue)
        if permit != self._pressure.permits(group_id):
            logger.info("Group %s: permit %s.", group_id, "returned" if permit else "withdrawn")
            self._pressure.withheld ^= {group_id}
        if queue != self._saved.get(group_id):
            await asyncio.to_thread(_save, group_id, queue, permit=permit)
            self._saved[group_id] = queue


def _save(group_id: int, queue: QueueFigures, *, permit: bool) -> None:
    state.remember(group_id)
    state.write(
        group_id,
        permit=int(permit),
        backlog=queue.messages,
        unacknowledged_bytes=queue.message_bytes_unacknowledged,
    )
