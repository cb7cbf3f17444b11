"""Keeps a quorum queue from dropping a message, as it does after the 20th redelivery."""

import asyncio
from collections.abc import Awaitable, Callable

from aiormq.abc import AbstractChannel, DeliveredMessage

from vk_pipeline.broker import prefetch
from vk_pipeline.broker.inbox import acknowledge, take

COUNT_HEADER = "x-delivery-count"
RENEW_FROM_DELIVERIES = 10
RETURN_CHECKS, RETURN_CHECK_SECONDS = 250, 0.02

Publish = Callable[..., Awaitable[None]]


async def renew(channel: AbstractChannel, queue: str, publish: Publish) -> None:
    """A copy counts from zero. All of the queue is copied to its end, so that the order holds."""
    declared = await channel.queue_declare(queue, passive=True)
    length = 0 if declared.consumer_count else declared.message_count or 0
    # A returned message goes behind those returned before it. So the order holds only if we look
    # at just as many as the consumer holds.
    head = [each async for each in take(channel, queue, min(length, prefetch.of(queue)))]
    if max(map(_deliveries, head), default=0) < RENEW_FROM_DELIVERIES:
        for delivery in head:
            await channel.basic_nack(delivery.delivery_tag or 0, requeue=True)
        await _until_ready(channel, queue, length)
        return
    for delivery in head:
        await _replace(delivery, queue, publish)
    async for delivery in take(channel, queue, length - len(head)):
        await _replace(delivery, queue, publish)


async def _until_ready(channel: AbstractChannel, queue: str, length: int) -> None:
    """The broker does not confirm a return, and the next reader must find the queue whole."""
    for _ in range(RETURN_CHECKS):
        if ((await channel.queue_declare(queue, passive=True)).message_count or 0) >= length:
            return
        await asyncio.sleep(RETURN_CHECK_SECONDS)


async def _replace(delivery: DeliveredMessage, queue: str, publish: Publish) -> None:
    old = delivery.header.properties
    headers = {name: each for name, each in (old.headers or {}).items() if name != COUNT_HEADER}
    await publish(
        queue, delivery.body, headers=headers, message_id=old.message_id, timestamp=old.timestamp
    )
    await acknowledge(delivery)


def _deliveries(delivery: DeliveredMessage) -> int:
    count = (delivery.header.properties.headers or {}).get(COUNT_HEADER)
    return count if isinstance(count, int) else 0
