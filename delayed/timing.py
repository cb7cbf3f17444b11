"""When a message goes, from what its author asked for."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from chat.errors import Invalid
from chat.identity import presence
from chat.identity.availability import availability_of
from chat.storage.clock import now_ms
from delayed import awaiting
from delayed.limits import require_within_reach
from delayed.store.entry import Awaited, ScheduleEntry, When
from delayed.times.rule import parse_rule
from delayed.times.series import Series, begin
from delayed.times.typed import TypedTime, read_time
from delayed.times.workday import Workday
from delayed.times.zones import resolve

LONGEST_WAIT_UNLESS_GIVEN_MS = 7 * 86_400_000
WHEN: dict[object, When] = {"working_hours": "working_hours", "online": "online"}


class Timing(NamedTuple):
    due_ms: int
    series: Series | None
    awaits: Awaited | None = None

    @property
    def upcoming(self) -> list[int]:
        return self.series.upcoming(self.due_ms) if self.series else [self.due_ms]


def plan(
    user_id: int,
    send_at: datetime | str,
    repeat: str | None,
    current: ScheduleEntry | None = None,
    *,
    chat_id: int | None = None,
    latest: str | None = None,
) -> Timing:
    """`send_at` is a time, or else what to wait for in the direct chat `chat_id`."""
    when = WHEN.get(send_at)
    if latest is not None and when != "online":
        raise Invalid(_("Only a message that waits until they are online has a latest time."))
    if when is None:
        return _at_a_time(user_id, send_at, repeat, current)
    awaited, now = awaiting.other_person(user_id, chat_id, when), now_ms()
    limit = None if latest is None else _at_a_time(user_id, latest, None, None)
    if repeat or (limit and limit.series):
        raise Invalid(_("A message that waits for somebody cannot repeat."), code="bad_repeat")
    if when == "working_hours":
        return Timing(awaiting.start_of_work(availability_of(awaited.user_id), now), None, awaited)
    if presence.online([awaited.user_id]):
        return Timing(now, None)
    return Timing(limit.due_ms if limit else now + LONGEST_WAIT_UNLESS_GIVEN_MS, None, awaited)


def read_as(user_id: int) -> Callable[[str], TypedTime]:
    """Reads typed times by a person's own zone and hours."""
    hours = availability_of(user_id).hours
    return partial(read_time, zone=hours.zone, now_ms=now_ms(), workday=Workday.of(hours))


def _at_a_time(
    user_id: int, send_at: datetime | str, repeat: str | None, current: ScheduleEntry | None
) -> Timing:
    """Asking for the time and the rule that `current` has gives exactly what it has."""
    hours, now = availability_of(user_id).hours, now_ms()
    zone = hours.zone
    rule = parse_rule(repeat).text if repeat else None
    before = current.series if current else None
    if isinstance(send_at, str):
        due_ms, typed_rule, zone = read_time(send_at, zone, now, Workday.of(hours))
        if typed_rule and rule not in {None, typed_rule, before.rule if before else None}:
            message = _("“%(text)s” says how it repeats. Do not choose another repetition too.")
            raise Invalid(message % {"text": send_at}, code="bad_repeat")
        rule = typed_rule or rule
    else:
        due_ms = resolve(send_at, zone)
    same_rule = rule == (before.rule if before else None)
    if current and due_ms == current.due_ms and same_rule:
        return Timing(due_ms, before)

    require_within_reach(due_ms, now)
    if rule is None:
        return Timing(due_ms, None)
    series, due_ms = begin(rule, due_ms, zone)
    require_within_reach(due_ms, now)
    if before:
        series = replace(series, skipped=before.skipped)
    # Moving a series does not start its COUNT again.
    return Timing(due_ms, replace(series, number=before.number) if before and same_rule else series)
