"""What an edit makes of an entry. Saving and previewing both ask here, so they cannot differ."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from msgspec import UNSET, UnsetType
from msgspec.structs import replace

from chat.errors import Invalid
from chat.files import tickets
from chat.history.record import Body, Format
from chat.identity.actor import Actor
from chat.messages.compose import compose
from chat.rooms import access
from chat.storage.clock import from_ms
from delayed import limits, timing
from delayed.lookup import own_entry
from delayed.store.entry import ScheduleEntry
from delayed.unless_reply import question_for


def edited(
    actor: Actor,
    old: ScheduleEntry,
    *,
    text: str | None = None,
    format: Format | None = None,
    files: Sequence[str] | None = None,
    send_at: datetime | str | None = None,
    repeat: str | UnsetType | None = UNSET,
    latest: str | None = None,
    unless_reply: bool | None = None,
) -> ScheduleEntry:
    """A new time or rule puts a failed entry back on the schedule. `repeat=None` ends a series."""
    access.require_writer(actor, old.chat_id)
    if repeat is UNSET:
        repeat = old.series.rule if old.series else None
    if send_at is None and latest is not None and old.awaits:
        send_at = old.awaits.when
    when = from_ms(old.due_ms) if send_at is None else send_at
    due_ms, series, awaits = timing.plan(
        actor.id, when, repeat, old, chat_id=old.chat_id, latest=latest
    )
    if send_at is None and series is None:
        awaits = old.awaits
    body = _edited_body(actor, old, text, format or old.body.format, files)
    new = old.revised(body=body, due_ms=due_ms, series=series, awaits=awaits)
    if unless_reply is not None:
        new.unless = (
            (old.unless or question_for(actor, old.chat_id, body)) if unless_reply else None
        )
    if (due_ms, series) != (old.due_ms, old.series):
        new.failure, new.paused = None, old.paused and series is not None
    require_content(new)
    limits.require_urgent_once(new)
    return new


def preview(
    actor: Actor, entry_id: str, *, version: int | None = None, **changes: Any
) -> ScheduleEntry:
    return edited(actor, own_entry(actor, entry_id, version), **changes)


def _edited_body(
    actor: Actor, old: ScheduleEntry, text: str | None, format: Format, files: Sequence[str] | None
) -> Body:
    if text is None and files is None and format == old.body.format:
        return old.body
    if files is None:
        files = [tickets.issue(actor.id, old.chat_id, file) for file in old.body.files]
    text = old.body.text if text is None else text
    fresh = compose(actor, old.chat_id, text, files=files, format=format)
    written = ("text", "typed", "mentions", "groups", "channels", "files", "time_zone")
    return replace(old.body, **{name: getattr(fresh, name) for name in written})


def require_content(entry: ScheduleEntry) -> None:
    if not entry.body.text and not entry.body.files:
        raise Invalid(_("The text of this message was lost. Write it again."), code="text_empty")
