"""A recurring message's place in its rule."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import msgspec
from django.utils.translation import gettext as _

from chat.errors import Invalid
from delayed.times.rule import parse_rule
from delayed.times.zones import ceil_ms, wall_clock

LONGEST_GAP_DAYS = 3653
PREVIEWED = 5


class Series(msgspec.Struct, frozen=True, array_like=True):
    """Anchored at the current occurrence, so that an old series costs no more than a new one."""

    rule: str
    zone: str
    local: datetime  # wall-clock time of the current occurrence
    number: int = 1  # which occurrence that is, for COUNT
    skipped: tuple[date, ...] = ()  # later days whose occurrence was moved out of the series

    def check(self) -> None:
        """Raises if stored values could not be walked."""
        parse_rule(self.rule)
        ZoneInfo(self.zone)
        if not 1970 <= self.local.year < 9000:
            raise ValueError(f"a series cannot be in the year {self.local.year}")

    @property
    def as_stored(self) -> tuple[object, ...]:
        """msgspec would write an empty last field too."""
        fields = msgspec.structs.astuple(self)
        return fields if self.skipped else fields[:-1]

    @property
    def due_ms(self) -> int:
        """As in RFC 5545: a repeated time means its first; a skipped one moves with the clocks."""
        return ceil_ms(self.local.replace(tzinfo=ZoneInfo(self.zone)))

    def after(self, ms: int) -> "Series | None":
        """The first later occurrence that is due after `ms`; those in between are passed over."""
        return next((later for later in self.later() if later.due_ms > ms), None)

    def upcoming(self, due_ms: int) -> list[int]:
        return [due_ms, *(later.due_ms for later in islice(self.later(), PREVIEWED - 1))]

    def later(self) -> Iterator["Series"]:
        rule, start = parse_rule(self.rule), self.local.date()
        local, number, gap = self.local, self.number, 0
        while gap < LONGEST_GAP_DAYS and (rule.count is None or number < rule.count):
            local, gap = local + timedelta(days=1), gap + 1
            if rule.falls_on(local.date(), start):
                number, gap = number + 1, 0
                ahead = tuple(day for day in self.skipped if day > local.date())
                later = Series(self.rule, self.zone, local, number, ahead)
                if later._is_past(rule.until):
                    return
                if local.date() not in self.skipped:
                    yield later

    def _is_past(self, until: datetime | None) -> bool:
        if until is None:
            return False
        return self.due_ms > ceil_ms(until) if until.tzinfo else self.local > until


def begin(repeat: str, start_ms: int, zone: ZoneInfo) -> tuple[Series, int]:
    """A series at its first occurrence, on or after `start_ms`, and when that is due."""
    rule, local = parse_rule(repeat), wall_clock(start_ms, zone)
    start = Series(rule.text, zone.key, local)
    if rule.falls_on(local.date(), local.date()) and not start._is_past(rule.until):
        return start, start_ms
    first = msgspec.structs.replace(start, number=0).after(start_ms)
    if first is None:
        message = _("%(rule)s has no date from %(start)s on, so nothing would be sent.")
        names = {"rule": rule.text, "start": f"{local:%Y-%m-%d %H:%M}"}
        raise Invalid(message % names, code="bad_repeat")
    return first, first.due_ms
