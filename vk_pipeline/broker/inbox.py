"""A consumer that hands its deliveries over in order, as many at a time as have arrived."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Self
from uuid import uuid4

from aiormq import spec
from aiormq.abc import AbstractChannel, DeliveredMessage


class Inbox:
    def __init__(self, channel: AbstractChannel, queue: str) -> None:
        self.queue = queue
        self._channel = channel
        self._tag = uuid4().hex
        self._deliveries: list[DeliveredMessage] = []
        self._stirred = asyncio.Event()
        self._is_cancelled = False
        self._is_lost = False
        self._closing = channel.closing

    async def open(self) -> Self:
        self._closing.add_done_callback(self._lose)
        self._channel.on_consumer_cancel_callbacks.add(self._on_broker_cancel)
        await self._channel.basic_consume(self.queue, self._receive, consumer_tag=self._tag)
        return self

    async def cancel(self) -> None:
        """No more will arrive. What already has is still there to take."""
        await self._channel.basic_cancel(self._tag)
        self._channel.on_consumer_cancel_callbacks.discard(self._on_broker_cancel)
        self._closing.remove_done_callback(self._lose)
        self._closing.cancel()
        self._is_cancelled = True
        self._stirred.set()

    @property
    def is_spent(self) -> bool:
        return self._is_cancelled and not self._deliveries

    async def take(self, until: float | None = None) -> list[DeliveredMessage]:
        """Waits for a delivery, for `cancel`, or until the loop's clock reads `until`."""
        with suppress(TimeoutError):
            async with asyncio.timeout_at(until):
                await self._stirred.wait()
        if self._is_lost:
            raise ConnectionError(f"The broker ended the consumer of {self.queue}.")
        self._stirred.clear()
        taken, self._deliveries = self._deliveries, []
        return taken

    async def _receive(self, delivery: DeliveredMessage) -> None:
        self._deliveries.append(delivery)
        self._stirred.set()

    def _on_broker_cancel(self, frame: spec.Basic.Cancel) -> None:
        if frame.consumer_tag == self._tag:
            self._lose(frame)

    def _lose(self, cause: object) -> None:
        self._is_lost = True
        self._stirred.set()


async def take(channel: AbstractChannel, queue: str, most: int) -> AsyncIterator[DeliveredMessage]:
    for _ in range(most):
        delivery = await channel.basic_get(queue)
        if delivery.delivery_tag is None:
            return
        yield delivery


async def acknowledge(delivery: DeliveredMessage, *, and_earlier: bool = False) -> None:
    await delivery.channel.basic_ack(delivery.delivery_tag or 0, multiple=and_earlier, wait=False)
