"""Carries an edit on VK over to the message's record."""

from contextlib import suppress
from functools import partial

from chat.errors import NotFound
from chat.files.sweep import sweep_released
from chat.history.read import scan
from chat.history.record import Body, Kind, Record
from chat.history.rewrite import rewrite
from chat.history.span import span
from chat.messages.compose import storable
from chat.messages.plain import literal
from chat.storage.clock import now_ms
from vk_pipeline.content.plain import plain_text
from vk_pipeline.vk.objects import Message

# An answer from here is stored before VK dates it, and two clocks differ.
EARLIER_MS = 3_600_000


def revise(chat_id: int, edited: list[tuple[Message, Body]]) -> None:
    """VK allows edits for a day, so no more than a day of the channel is looked through."""
    wanted = {_identity(body): (message, body) for message, body in edited}
    since = min(message.date for message, _body in edited) * 1000 - EARLIER_MS
    for entry in scan(chat_id, after=max(span(chat_id, max(since, 0)).first_since - 1, 0)):
        if found := wanted.pop(_identity(entry.record.body), None):
            with suppress(NotFound):
                rewrite(chat_id, entry.seq, partial(_change, *found), detail="edited")
        if not wanted:
            break
    sweep_released(chat_id)


def _identity(body: Body) -> tuple[object, ...]:
    mark = body.extra.get("vk") or body.extra.get("vk_reply") or {}
    return tuple(map(mark.get, ("group_id", "peer_id", "id")))


def _change(message: Message, new: Body, record: Record) -> None:
    body, edited_at = record.body, new.edited_at or now_ms()
    if record.kind != Kind.TEXT:
        return
    if "vk_reply" in body.extra:
        if message.text != plain_text(body.text, body.format):
            body.text, body.typed = storable(literal(message.text)), False
            body.edited_at = edited_at
    elif _content(new) != _content(body):
        body.text, body.files, body.edited_at = new.text, new.files, edited_at


def _content(body: Body) -> tuple[object, ...]:
    return body.text, *((file.name, file.size) for file in body.files)
