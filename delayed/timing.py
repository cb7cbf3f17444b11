"""When a message goes, from what its author asked for."""

from datetime import datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from chat.errors import Invalid
from chat.models import UserSettings
from chat.storage.clock import now_ms
from delayed.limits import require_within_reach
from delayed.store.entry import ScheduleEntry
from delayed.times.rule import parse_rule
from delayed.times.series import Series, begin
from delayed.times.typed import read_time
from delayed.times.zones import resolve


class Timing(NamedTuple):
    due_ms: int
    series: Series | None

    @property
    def upcoming(self) -> list[int]:
        return self.series.upcoming(self.due_ms) if self.series else [self.due_ms]


def plan(
    user_id: int, send_at: datetime | str, repeat: str | None, current: ScheduleEntry | None = None
) -> Timing:
    """Asking for the time and the rule that `current` has gives exactly what it has."""
    zone, now = UserSettings.of(user_id).zone, now_ms()
    rule = parse_rule(repeat).text if repeat else None
    before = current.series if current else None
    if isinstance(send_at, str):
        due_ms, typed_rule, zone = read_time(send_at, zone, now)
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
    # Moving a series does not start its COUNT again.
    return Timing(due_ms, replace(series, number=before.number) if before and same_rule else series)
