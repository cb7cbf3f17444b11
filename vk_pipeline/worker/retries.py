"""Delayed retries. A ticket goes through the exchange; the work stays first in its queue.

Sending the work itself round would let later messages overtake it.
"""

import asyncio
from contextlib import suppress

import msgspec

from vk_pipeline import pauses
from vk_pipeline.broker import dead_letters, names, topology
from vk_pipeline.broker.connection import Broker
from vk_pipeline.broker.inbox import Inbox, acknowledge
from vk_pipeline.payloads import Malformed, decode, encode

# The delay plugin can lose a message in a crash, so a job waits only this long for a late ticket.
PATIENCE_SECONDS = 30


class Ticket(msgspec.Struct, frozen=True):
    group_id: int
    job: str
    due_at: int


class Retries:
    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._awaited: dict[Ticket, asyncio.Event] = {}

    async def receive_forever(self) -> None:
        async with self._broker.channel(prefetch=100) as channel:
            inbox = await Inbox(channel, names.RETRY).open()
            while True:
                for delivery in await inbox.take():
                    await self._receive(delivery.body)
                    await acknowledge(delivery)

    async def pause(self, group_id: int, job: str, seconds: int) -> None:
        due_at = await asyncio.to_thread(pauses.begin, group_id, job, seconds)
        ticket = Ticket(group_id, job, due_at)
        arrived = self._awaited[ticket] = asyncio.Event()
        try:
            await topology.publish_retry(self._broker, encode(ticket), seconds)
            with suppress(TimeoutError):
                await asyncio.wait_for(arrived.wait(), seconds + PATIENCE_SECONDS)
        finally:
            del self._awaited[ticket]

    async def _receive(self, body: bytes) -> None:
        try:
            ticket = decode(body, Ticket)
        except Malformed as error:
            await dead_letters.set_aside(self._broker, names.RETRY, body, str(error))
        else:
            if arrived := self._awaited.get(ticket):
                arrived.set()
