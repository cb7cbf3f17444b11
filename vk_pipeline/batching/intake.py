"""The consumer of `message-new`, which sends each id on to its group's check queue."""

import asyncio
from collections.abc import Iterable

from vk_pipeline.batching.announcements import read_or_set_aside
from vk_pipeline.batching.pressure import Pressure
from vk_pipeline.batching.registry import Registry
from vk_pipeline.broker import names, prefetch
from vk_pipeline.broker.connection import Broker
from vk_pipeline.broker.inbox import Inbox, acknowledge
from vk_pipeline.payloads import Announcement, encode

WATCH_SECONDS = 0.5


async def forward_new(broker: Broker, registry: Registry) -> None:
    async with broker.channel(prefetch.NEW) as channel:
        inbox = await Inbox(channel, names.NEW).open()
        while deliveries := await inbox.take():
            announcements = await read_or_set_aside(broker, names.NEW, deliveries)
            async with registry.lock:
                await registry.open(each.group_id for each in announcements)
                await _forward(broker, announcements)
            await acknowledge(deliveries[-1], and_earlier=True)


async def watch_backlog(broker: Broker, pressure: Pressure) -> None:
    """Ready messages in `message-new` mean that more ids are coming for the unfilled batches."""
    async with broker.channel() as channel:
        while True:
            queue = await channel.queue_declare(names.NEW, passive=True)
            pressure.intake_is_behind = bool(queue.message_count)
            await asyncio.sleep(WATCH_SECONDS)


async def _forward(broker: Broker, announcements: Iterable[Announcement]) -> None:
    await asyncio.gather(
        *(broker.publish(names.check_queue(each.group_id), encode(each)) for each in announcements)
    )
