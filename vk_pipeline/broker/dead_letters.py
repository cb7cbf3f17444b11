"""Messages that were set aside, each with the queue it came from and the reason."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime

from aiormq.abc import AbstractChannel, DeliveredMessage

from vk_pipeline.broker import names
from vk_pipeline.broker.connection import Broker
from vk_pipeline.broker.inbox import acknowledge, take

logger = logging.getLogger(__name__)

SHELVES = (names.DEAD_LETTERS, names.PARKED)
MAX_REASON_LENGTH = 500


@dataclass(frozen=True)
class DeadLetter:
    shelf: str
    queue: str
    reason: str
    at: datetime | None
    body: bytes

    @property
    def group_id(self) -> int | None:
        return names.group_of(self.queue)


Choice = Callable[[DeadLetter], bool]
Visit = Callable[[Broker, str, Choice], Awaitable[list[DeadLetter]]]


async def set_aside(
    broker: Broker, queue: str, body: bytes, reason: str, shelf: str = names.DEAD_LETTERS
) -> None:
    reason = reason[:MAX_REASON_LENGTH]
    logger.warning("A message from %s goes to %s: %s", queue, shelf, reason)
    headers = {"queue": queue, "reason": reason}
    await broker.publish(shelf, body, headers=headers, timestamp=datetime.now(UTC))


async def read(broker: Broker, shelf: str, is_wanted: Choice) -> list[DeadLetter]:
    async with broker.channel() as channel:
        return [letter async for letter, _ in _browse(broker, channel, shelf) if is_wanted(letter)]


async def replay(broker: Broker, shelf: str, is_wanted: Choice) -> list[DeadLetter]:
    async def put_back(letter: DeadLetter) -> None:
        # A group's check queue may be gone by now; `message-new` brings it back.
        is_batch = letter.queue.startswith(names.BATCH_PREFIX)
        await broker.publish(letter.queue if is_batch else names.NEW, letter.body)

    return await discard(broker, shelf, is_wanted, first=put_back)


async def discard(
    broker: Broker,
    shelf: str,
    is_wanted: Choice,
    first: Callable[[DeadLetter], Awaitable[None]] | None = None,
) -> list[DeadLetter]:
    removed = []
    async with broker.channel() as channel:
        async for letter, delivery in _browse(broker, channel, shelf):
            if is_wanted(letter):
                if first:
                    await first(letter)
                await acknowledge(delivery)
                removed.append(letter)
    return removed


async def _browse(
    broker: Broker, channel: AbstractChannel, shelf: str
) -> AsyncIterator[tuple[DeadLetter, DeliveredMessage]]:
    """Only what is there at the start, so that a letter which fails again is not met twice."""
    await broker.declare(shelf)
    declared = await channel.queue_declare(shelf, passive=True)
    async for delivery in take(channel, shelf, declared.message_count or 0):
        properties = delivery.header.properties
        headers = properties.headers or {}
        queue, reason = str(headers.get("queue", "")), str(headers.get("reason", ""))
        yield DeadLetter(shelf, queue, reason, properties.timestamp, delivery.body), delivery
