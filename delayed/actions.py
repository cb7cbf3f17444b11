"""What a person does with their delayed messages."""

from collections.abc import Sequence
from datetime import datetime

from django.utils.translation import gettext as _
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from chat.errors import Invalid
from chat.files import tickets
from chat.files.sweep import sweep_released
from chat.history.record import Body
from chat.identity.actor import Actor
from chat.messages.compose import compose
from chat.rooms import access
from chat.storage.capacity import require_room
from chat.storage.clock import from_ms, now_ms
from delayed import limits, timing, updates
from delayed.lookup import overtaken, own_entry
from delayed.store import sending, writing
from delayed.store.entry import Failure, ScheduleEntry


def schedule(
    actor: Actor,
    chat_id: int,
    text: str,
    send_at: datetime | str,
    repeat: str | None = None,
    *,
    reply_to: int | None = None,
    files: Sequence[str] = (),
) -> ScheduleEntry:
    body = compose(actor, chat_id, text, reply_to, files)
    return schedule_body(actor, chat_id, body, send_at, repeat)


def schedule_body(
    actor: Actor,
    chat_id: int,
    body: Body,
    send_at: datetime | str,
    repeat: str | None = None,
    *,
    without_author: bool = False,
) -> ScheduleEntry:
    """A `send_at` without an offset, and the rule, are read in the actor's time zone."""
    due_ms, series = timing.plan(actor.id, send_at, repeat)
    limits.require_allowance(actor.id)
    draft = ScheduleEntry(
        chat_id=chat_id,
        author_id=actor.id,
        due_ms=due_ms,
        body=body,
        series=series,
        without_author=without_author,
    )
    (entry,) = access.checked(actor, chat_id, lambda: writing.add([draft]), write=True)
    updates.announce([entry])
    return entry


def edit(
    actor: Actor,
    entry_id: str,
    *,
    text: str | None = None,
    files: Sequence[str] | None = None,
    send_at: datetime | str | None = None,
    repeat: str | UnsetType | None = UNSET,
    version: int | None = None,
) -> ScheduleEntry:
    """A new time or rule puts a failed entry back on the schedule. `repeat=None` ends a series."""
    old = own_entry(actor, entry_id, version)
    access.require_writer(actor, old.chat_id)
    if repeat is UNSET:
        repeat = old.series.rule if old.series else None
    when = from_ms(old.due_ms) if send_at is None else send_at
    due_ms, series = timing.plan(actor.id, when, repeat, old)
    new = old.revised(body=_edited(actor, old, text, files), due_ms=due_ms, series=series)
    if (due_ms, series) != (old.due_ms, old.series):
        new.failure, new.paused = None, old.paused and series is not None
    _require_content(new)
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
    _require_content(entry)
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
    if not writing.replace(old, new):
        raise overtaken(old)
    _after_change(old)
    return new


def _after_change(old: ScheduleEntry) -> None:
    updates.announce([old])
    if old.body.files:
        sweep_released(old.chat_id)


def _edited(
    actor: Actor, old: ScheduleEntry, text: str | None, files: Sequence[str] | None
) -> Body:
    if text is None and files is None:
        return old.body
    if files is None:
        files = [tickets.issue(actor.id, old.chat_id, file) for file in old.body.files]
    fresh = compose(actor, old.chat_id, old.body.text if text is None else text, files=files)
    return replace(old.body, text=fresh.text, mentions=fresh.mentions, files=fresh.files)


def _require_content(entry: ScheduleEntry) -> None:
    if not entry.body.text and not entry.body.files:
        raise Invalid(_("The text of this message was lost. Write it again."), code="text_empty")
