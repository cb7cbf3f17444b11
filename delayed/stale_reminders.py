"""A reminder goes when its message does: it is dropped whenever it is looked at, or falls due."""

from collections.abc import Sequence

from redis import RedisError

from chat.history import read
from chat.history.record import Body, Kind, UnknownFormat
from delayed import updates
from delayed.store import writing
from delayed.store.entry import ScheduleEntry


def reminded_of(body: Body) -> read.Place | None:
    match body.extra.get("reminder"):
        case {"chat_id": int(chat_id), "seq": int(seq)}:
            return read.Place(chat_id, seq)
    return None


def drop_from(entries: Sequence[ScheduleEntry]) -> list[ScheduleEntry]:
    """Gives the entries that are left."""
    reminders = [(entry, place) for entry in entries if (place := reminded_of(entry.body))]
    try:
        found = read.pick_at({place for _entry, place in reminders})
    except (RedisError, UnknownFormat, ValueError):
        return list(entries)  # A chat that cannot be read must not hold up the others' messages.
    stale = {
        entry.id: entry
        for entry, place in reminders
        if place not in found or found[place].record.kind == Kind.DELETED
    }
    if stale:
        writing.remove(stale.values())
        updates.announce(stale.values())
    return [entry for entry in entries if entry.id not in stale]
