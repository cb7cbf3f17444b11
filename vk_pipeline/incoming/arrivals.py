"""Ids on their way to `message-new`. They pass through Redis, so the web needs no broker."""

import asyncio
from typing import Any
from uuid import uuid4

from chat.storage.client import redis
from chat.storage.scripts import Script
from vk_pipeline import edits, keys, own_answers
from vk_pipeline.broker import names
from vk_pipeline.broker.connection import Broker
from vk_pipeline.incoming.events import EDITED, INCOMING, OUTGOING, Event
from vk_pipeline.payloads import Announcement, decode, encode

ACCEPT = Script("vk_pipeline/incoming/lua/accept.lua", "write")
# A later repeat costs one more trip through the pipeline, and is still not posted twice.
EVENT_MEMORY_SECONDS = 2 * 3600
READ_COUNT = 500
READ_WAIT_MS = 500


def accept(event: Event) -> bool:
    """Only the id is kept. The event's text is fetched again, so that it is stored just once."""
    announcement = event.announcement()
    if announcement is None or _is_echo(event, announcement):
        return False
    mark = keys.event(event.group_id, event.event_id or uuid4().hex)
    arguments: list[Any] = [encode(announcement), EVENT_MEMORY_SECONDS, event.type]
    return bool(ACCEPT([keys.ARRIVALS, mark], arguments))


async def publish_forever(broker: Broker, *, only_incoming: bool) -> None:
    """Another program's consumer takes every id for a new question, so it gets no others."""
    while True:
        entries, bodies = await asyncio.to_thread(_oldest, only_incoming)
        if entries:
            await asyncio.gather(*(broker.publish(names.NEW, body) for body in bodies))
            await asyncio.to_thread(redis().xdel, keys.ARRIVALS, *entries)


def _is_echo(event: Event, announcement: Announcement) -> bool:
    return event.type == OUTGOING and own_answers.is_own(
        event.group_id, announcement.message_id, event.message.get("random_id", 0)
    )


def _oldest(only_incoming: bool) -> tuple[list[bytes], list[bytes]]:
    streams: Any = redis().xread({keys.ARRIVALS: 0}, count=READ_COUNT, block=READ_WAIT_MS)
    found = {entry: fields for _, entries in streams for entry, fields in entries}
    bodies = []
    for fields in found.values():
        event_type = fields.get(b"type", b"").decode() or INCOMING
        if event_type == INCOMING or not only_incoming:
            bodies.append(fields[b"body"])
            if event_type == EDITED:
                edits.note(decode(fields[b"body"], Announcement))
    return list(found), bodies
