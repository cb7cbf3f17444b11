"""What is due in one week, by the wall clock of the person who looks."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from itertools import takewhile
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.errors import Invalid
from chat.history import read
from chat.identity.actor import Actor
from chat.messages.originals import excerpt_of
from chat.models import UserSettings
from chat.rooms import access
from chat.storage.clock import iso, now_ms
from delayed import present
from delayed.lookup import own_entries
from delayed.present import Delayed
from delayed.stale_reminders import reminded_of
from delayed.store.entry import ScheduleEntry
from delayed.times.zones import ceil_ms, wall_clock

# A series is walked day by day.
WEEKS_AHEAD = 53
WEEK, DAY, DAY_MINUTES = timedelta(weeks=1), timedelta(days=1), 24 * 60


class CalendarDay(TypedDict):
    date: str
    noon: str
    # By how many minutes the clocks go forward on it; below 0, back.
    clock_change: int


class Occurrence(TypedDict):
    id: str
    send_at: str
    # YYYY-MM-DDTHH:MM in the caller's zone.
    local: str


class Week(TypedDict):
    time_zone: str
    days: list[CalendarDay]
    # A day of the week before and of the week after, unless the calendar ends there.
    previous: str | None
    next: str | None
    occurrences: list[Occurrence]
    delayed: list[Delayed]
    # By a reminder's id, the start of the message that it is about.
    reminded_of: dict[str, str]
    # How many are paused or have failed, and so have no time.
    left_out: int


def week_of(actor: Actor, day: date | None) -> Week:
    """From Monday. A day before this week gives this week, since nothing is due in the past."""
    zone = UserSettings.of(actor.id).zone
    current = _monday_of(wall_clock(now_ms(), zone).date())
    monday, last = _monday_of(max(day or current, current)), current + WEEKS_AHEAD * WEEK
    if monday > last:
        raise Invalid(_("The calendar shows a year ahead. What is later is in the list."))
    due = range(_at(monday, zone), _at(monday + WEEK, zone))
    entries = own_entries(actor)
    pending = [entry for entry in entries if entry.status == "pending"]
    found = sorted((ms, one.id) for one in pending for ms in _times(one, due.stop) if ms in due)
    ids = {entry_id for _ms, entry_id in found}
    shown = [entry for entry in pending if entry.id in ids]
    return Week(
        time_zone=zone.key,
        days=[_day(monday + number * DAY, zone) for number in range(7)],
        previous=str(monday - WEEK) if monday > current else None,
        next=str(monday + WEEK) if monday < last else None,
        occurrences=[
            Occurrence(id=entry_id, send_at=iso(ms), local=f"{wall_clock(ms, zone):%Y-%m-%dT%H:%M}")
            for ms, entry_id in found
        ],
        delayed=present.listed(shown),
        reminded_of=_excerpts(actor, shown),
        left_out=len(entries) - len(pending),
    )


def _excerpts(actor: Actor, entries: Sequence[ScheduleEntry]) -> dict[str, str]:
    places = {one.id: place for one in entries if (place := reminded_of(one.body))}
    readable = set(access.readable_chat_ids(actor.id)) if places else set()
    found = read.pick_at(place for place in places.values() if place.chat_id in readable)
    return {id_: excerpt_of(found[at].record.body) for id_, at in places.items() if at in found}


def _times(entry: ScheduleEntry, before_ms: int) -> Iterator[int]:
    yield entry.due_ms
    if entry.series and entry.due_ms < before_ms:
        later = (one.due_ms for one in entry.series.later())
        yield from takewhile(lambda ms: ms < before_ms, later)


def _day(day: date, zone: ZoneInfo) -> CalendarDay:
    minutes = (_at(day + DAY, zone) - _at(day, zone)) // 60_000
    noon = iso(_at(day, zone, time(12)))
    return CalendarDay(date=str(day), noon=noon, clock_change=DAY_MINUTES - minutes)


def _at(day: date, zone: ZoneInfo, clock: time = time.min) -> int:
    return ceil_ms(datetime.combine(day, clock, zone))


def _monday_of(day: date) -> date:
    return day - day.weekday() * DAY
