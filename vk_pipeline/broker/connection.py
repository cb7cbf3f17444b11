"""One spell of being connected to the broker. Nothing here reconnects: the pipeline starts over."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

import aiormq
from aiormq.abc import AbstractChannel, AbstractConnection
from aiormq.exceptions import ChannelPreconditionFailed, PublishError

from vk_pipeline.broker import names
from vk_pipeline.broker.address import Address
from vk_pipeline.broker.management import Management, ManagementError
from vk_pipeline.broker.renewal import renew

CONNECT_SECONDS = 30
CLOSE_SECONDS = 5
PERSISTENT = 2
# Named, because the broker's default may be quorum, whose queues drop what is retried often.
CLASSIC: dict[str, Any] = {"x-queue-type": "classic"}


@dataclass
class Broker:
    management: Management
    consuming: AbstractConnection
    publisher: aiormq.Channel
    has_delay_plugin: bool = False
    _scratch_slots: asyncio.Semaphore = field(default_factory=lambda: asyncio.Semaphore(16))

    @asynccontextmanager
    async def channel(self, prefetch: int = 0) -> AsyncIterator[AbstractChannel]:
        """Closing it puts whatever is unacknowledged back in its place in the queue."""
        channel = await self.consuming.channel(publisher_confirms=False)
        try:
            if prefetch:
                await channel.basic_qos(prefetch_count=prefetch)
            yield channel
        finally:
            await _close(channel)

    @asynccontextmanager
    async def scratch_channel(self) -> AsyncIterator[AbstractChannel]:
        """For a request that may be refused, since a refusal closes the channel it came on."""
        async with self._scratch_slots, self.channel() as channel:
            yield channel

    async def declare(self, queue: str, arguments: dict[str, Any] | None = None) -> None:
        """Called before each spell of reading it. A queue that exists keeps its type."""
        is_quorum = False
        try:
            async with self.scratch_channel() as channel:
                await channel.queue_declare(
                    queue, durable=True, arguments=CLASSIC | (arguments or {})
                )
        except ChannelPreconditionFailed:
            with suppress(ManagementError):
                is_quorum = await self.management.is_quorum(queue)
        async with self.scratch_channel() as channel:
            await channel.queue_bind(queue, names.EXCHANGE, routing_key=queue)
            if is_quorum:
                await renew(channel, queue, partial(self.send, "", mandatory=True))

    async def publish(self, queue: str, body: bytes, **properties: Any) -> None:
        """Returns once the message is safe in the queue. Concurrent calls keep their order."""
        # The plugin's exchange calls every message unroutable, which would hide a missing queue.
        exchange = "" if self.has_delay_plugin else names.EXCHANGE
        try:
            await self.send(exchange, queue, body, mandatory=True, **properties)
        except PublishError:
            await self.declare(queue)
            await self.send(exchange, queue, body, mandatory=True, **properties)

    async def send(
        self, exchange: str, routing_key: str, body: bytes, *, mandatory: bool, **properties: Any
    ) -> None:
        await self.publisher.basic_publish(
            body,
            exchange=exchange,
            routing_key=routing_key,
            mandatory=mandatory,
            properties=aiormq.spec.Basic.Properties(
                content_type="application/json", delivery_mode=PERSISTENT, **properties
            ),
            wait=False,
        )

    @property
    def is_lost(self) -> bool:
        return self.consuming.is_closed or self.publisher.is_closed or not self.consuming.is_opened

    async def fail_when_lost(self) -> None:
        closings = [self.consuming.closing, self.publisher.closing]
        await asyncio.wait(closings, return_when=asyncio.FIRST_COMPLETED)
        raise ConnectionError("The connection to the broker was lost.")


@asynccontextmanager
async def connect(address: Address) -> AsyncIterator[Broker]:
    async with AsyncExitStack() as stack:
        management = Management(address)
        await stack.enter_async_context(management.http)

        async def connection() -> AbstractConnection:
            async with asyncio.timeout(CONNECT_SECONDS):
                opened = await aiormq.connect(address.amqp_url)
            stack.push_async_callback(_close, opened)
            return opened

        # A broker short of memory blocks connections that publish; consumers must go on draining.
        consuming, publishing = await connection(), await connection()
        publisher = await publishing.channel(on_return_raises=True)
        yield Broker(management, consuming, cast("aiormq.Channel", publisher))


async def _close(resource: AbstractChannel | AbstractConnection) -> None:
    closing = asyncio.ensure_future(resource.close())
    closing.add_done_callback(lambda done: done.cancelled() or done.exception())
    # Never cancelled: aiormq would send a second Close, and the broker would drop the connection.
    await asyncio.wait([closing], timeout=CLOSE_SECONDS)
