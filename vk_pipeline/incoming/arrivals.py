"""Ids on their way to `message-new`. They pass through Redis, so the web needs no broker."""

import asyncio
from typing import Any
from uuid import uuid4

from chat.storage.client import redis
from chat.storage.scripts import Script
from vk_pipeline import keys
from vk_pipeline.broker import names
from vk_pipeline.broker.connection import Broker
from vk_pipeline.incoming.events import Event
from vk_pipeline.payloads import encode

ACCEPT = Script("vk_pipeline/incoming/lua/accept.lua", "write")
# A later repeat costs one more trip through the pipeline, and is still not posted twice.
EVENT_MEMORY_SECONDS = 2 * 3600
READ_COUNT = 500
READ_WAIT_MS = 500


def accept(event: Event) -> None:
    """Only the id is kept. The event's text is fetched again, so that it is stored just once."""
    if announcement := event.announcement():
        mark = keys.event(event.group_id, event.event_id or uuid4().hex)
        ACCEPT([keys.ARRIVALS, mark], [encode(announcement), EVENT_MEMORY_SECONDS])


async def publish_forever(broker: Broker) -> None:
    while True:
        if bodies := await asyncio.to_thread(_oldest):
            await asyncio.gather(*(broker.publish(names.NEW, body) for body in bodies.values()))
            await asyncio.to_thread(redis().xdel, keys.ARRIVALS, *bodies)


def _oldest() -> dict[bytes, bytes]:
    streams: Any = redis().xread({keys.ARRIVALS: 0}, count=READ_COUNT, block=READ_WAIT_MS)
    return {entry: fields[b"body"] for _, entries in streams for entry, fields in entries}
