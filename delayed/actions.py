"""What a person does with their delayed messages."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.files.sweep import sweep_released
from chat.history.record import Body, Format
from chat.identity.actor import Actor
from chat.messages.compose import compose
from chat.messages.urgent import count_urgent
from chat.rooms import access
from chat.storage.capacity import require_room
from chat.storage.clock import now_ms
from delayed import editing, limits, timing, updates
from delayed.lookup import overtaken, own_entry
from delayed.store import client_ids, sending, writing
from delayed.store.entry import Failure, ScheduleEntry
from delayed.unless_reply import question_for, renew_if_put_back


def schedule(
    actor: Actor,
    chat_id: int,
    text: str,
    send_at: datetime | str,
    repeat: str | None = None,
    *,
    reply_to: int | None = None,
    files: Sequence[str] = (),
    thread: int | None = None,
    also_to_chat: bool = False,
    client_id: str | None = None,
    format: Format = "chat",
    urgent: bool = False,
    latest: str | None = None,
    unless_reply: bool = False,
) -> ScheduleEntry:
    # First, because a retry may come when its time has passed or the limit is reached.
    if earlier := client_ids.entry_of(actor.id, chat_id, client_id):
        return earlier
    body = compose(
        actor,
        chat_id,
        text,
        reply_to,
        files,
        thread=thread,
        also_to_chat=also_to_chat,
        format=format,
    )
    body.urgent = urgent
    return schedule_body(
        actor,
        chat_id,
        body,
        send_at,
        repeat,
        client_id=client_id,
        latest=latest,
        unless_reply=unless_reply,
    )


def schedule_body(
    actor: Actor,
    chat_id: int,
    body: Body,
    send_at: datetime | str,
    repeat: str | None = None,
    *,
    without_author: bool = False,
    client_id: str | None = None,
    latest: str | None = None,
    unless_reply: bool = False,
) -> ScheduleEntry:
    """A `send_at` without an offset, and the rule, are read in the actor's time zone."""
    due_ms, series, awaits = timing.plan(actor.id, send_at, repeat, chat_id=chat_id, latest=latest)
    limits.require_allowance(actor.id)
    draft = ScheduleEntry(
        chat_id=chat_id,
        author_id=actor.id,
        due_ms=due_ms,
        body=body,
        series=series,
        without_author=without_author,
        awaits=awaits,
        unless=question_for(actor, chat_id, body) if unless_reply else None,
    )
    limits.require_urgent_once(draft)
    if body.urgent:
        count_urgent(actor, chat_id)
    (entry,) = access.checked(actor, chat_id, lambda: writing.add([draft], client_id), write=True)
    updates.announce([entry])
    # A twin of this request may have come first.
    return client_ids.entry_of(actor.id, chat_id, client_id) or entry


def edit(
    actor: Actor, entry_id: str, *, version: int | None = None, **changes: Any
) -> ScheduleEntry:
    """`changes` are those of `editing.edited`."""
    old = own_entry(actor, entry_id, version)
    new = editing.edited(actor, old, **changes)
    if len(new.encode()) > len(old.encode()):
        require_room()
    return save(old, new)


def cancel(actor: Actor, entry_id: str, version: int | None = None) -> ScheduleEntry:
    entry = own_entry(actor, entry_id, version)
    if not writing.remove([entry]):
        raise overtaken(entry)
    _after_change(entry)
    return entry


def send_now(actor: Actor, entry_id: str, version: int | None = None) -> ScheduleEntry:
    """Also the way to retry. Of a series it sends the next occurrence, and the rest go on."""
    entry = own_entry(actor, entry_id, version)
    editing.require_content(entry)
    access.require_writer(actor, entry.chat_id)
    sent = sending.send([entry], now_ms(), "sent_by_hand")
    if sent.denied:
        raise access.no_such_chat()
    if sent.in_damaged_chats:
        raise Invalid(_("This chat's stored history is damaged."), code=Failure.CHAT_DAMAGED)
    if not sent.total:
        raise overtaken(entry)
    updates.announce([entry])
    return entry


def save(old: ScheduleEntry, new: ScheduleEntry) -> ScheduleEntry:
    renew_if_put_back(old, new)
    if not writing.replace(old, new):
        raise overtaken(old)
    _after_change(old)
    return new


def _after_change(old: ScheduleEntry) -> None:
    updates.announce([old])
    if old.body.files:
        sweep_released(old.chat_id)
