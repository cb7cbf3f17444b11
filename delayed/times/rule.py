"""The part of RFC 5545's recurrence rules that Tidechat takes."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import lru_cache

from django.utils.translation import gettext as _

from chat.errors import Invalid

FREQUENCIES = ("DAILY", "WEEKLY", "MONTHLY", "YEARLY")
WEEKDAYS = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
MAX_LENGTH = 250

_WEEKDAY = rf"([+-]?[1-5])?({'|'.join(WEEKDAYS)})"
_MONTH_DAY = r"[+-]?(0?[1-9]|[12]\d|3[01])"
_PARTS = {
    "FREQ": "|".join(FREQUENCIES),
    "INTERVAL": r"[1-9]\d{0,3}",
    "COUNT": r"[1-9]\d{0,5}",
    "BYDAY": rf"{_WEEKDAY}(,{_WEEKDAY})*",
    "BYMONTHDAY": rf"{_MONTH_DAY}(,{_MONTH_DAY})*",
    "UNTIL": r"\d{8}(T\d{6}Z?)?",
}


@dataclass(frozen=True)
class Rule:
    text: str
    frequency: str
    interval: int
    weekdays: frozenset[tuple[int, int]]  # (which one in the month or 0 for all, Monday = 0)
    month_days: frozenset[int]
    count: int | None
    until: datetime | None  # without a zone it is wall-clock time

    def falls_on(self, day: date, start: date) -> bool:
        """Asking day by day keeps every search bounded; dateutil spins on a rule with no days."""
        if self._periods_between(start, day) % self.interval:
            return False
        if self.weekdays or self.month_days:
            return self._is_listed(day)
        return {
            "DAILY": True,
            "WEEKLY": day.weekday() == start.weekday(),
            "MONTHLY": day.day == start.day,
            "YEARLY": (day.month, day.day) == (start.month, start.day),
        }[self.frequency]

    def _periods_between(self, start: date, day: date) -> int:
        days, years = (day - start).days, day.year - start.year
        return {
            "DAILY": days,
            "WEEKLY": (days + start.weekday()) // 7,
            "MONTHLY": years * 12 + day.month - start.month,
            "YEARLY": years,
        }[self.frequency]

    def _is_listed(self, day: date) -> bool:
        from_end = day.day - monthrange(day.year, day.month)[1] - 1
        if self.month_days and self.month_days.isdisjoint((day.day, from_end)):
            return False
        places = (0, (day.day + 6) // 7, from_end // 7)
        return not self.weekdays or any((n, day.weekday()) in self.weekdays for n in places)


@lru_cache(maxsize=1024)
def parse_rule(text: str) -> Rule:
    parts = _split(text)
    rule = Rule(
        text=";".join(f"{name}={value}" for name, value in parts.items()),
        frequency=parts["FREQ"],
        interval=int(parts.get("INTERVAL", 1)),
        weekdays=frozenset(
            (int(place or 0), WEEKDAYS.index(name))
            for place, name in re.findall(_WEEKDAY, parts.get("BYDAY", ""))
        ),
        month_days=frozenset(int(day) for day in parts.get("BYMONTHDAY", "").split(",") if day),
        count=int(parts["COUNT"]) if "COUNT" in parts else None,
        until=_until(parts["UNTIL"]) if "UNTIL" in parts else None,
    )
    if rule.count and rule.until:
        raise _refusal(_("A repeat rule takes COUNT or UNTIL, not both."))
    if rule.month_days and rule.frequency == "WEEKLY":
        raise _refusal(_("BYMONTHDAY cannot be used with FREQ=WEEKLY."))
    if any(place for place, _weekday in rule.weekdays) and rule.frequency != "MONTHLY":
        raise _refusal(_("A numbered BYDAY, such as 1MO, needs FREQ=MONTHLY."))
    return rule


def _split(text: str) -> dict[str, str]:
    if len(text) > MAX_LENGTH:
        raise _refusal(_("A repeat rule has at most %(limit)d characters.") % {"limit": MAX_LENGTH})
    parts: dict[str, str] = {}
    for part in filter(None, "".join(text.split()).upper().removeprefix("RRULE:").split(";")):
        name, _equals, value = part.partition("=")
        if name not in _PARTS:
            message = _("%(name)r is not supported in a repeat rule. Use %(parts)s.")
            raise _refusal(message % {"name": name, "parts": ", ".join(_PARTS)})
        if name in parts:
            raise _refusal(_("The repeat rule has %(name)s twice.") % {"name": name})
        if not re.fullmatch(_PARTS[name], value, re.ASCII):
            raise _bad_value(name, value)
        parts[name] = value
    if "FREQ" not in parts:
        raise _refusal(_("A repeat rule needs FREQ, as in FREQ=DAILY."))
    return parts


def _until(value: str) -> datetime:
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        raise _bad_value("UNTIL", value) from None
    return moment if "T" in value else datetime.combine(moment, time.max)


def _bad_value(name: str, value: str) -> Invalid:
    expected = {
        "FREQ": ", ".join(FREQUENCIES),
        "INTERVAL": "1 … 9999",
        "COUNT": "1 … 999999",
        "BYDAY": "MO … SU, 1MO, -1FR",
        "BYMONTHDAY": "1 … 31, -1 … -31",
        "UNTIL": "YYYYMMDD, YYYYMMDDTHHMMSSZ",
    }[name]
    message = _("%(part)r is not supported in a repeat rule. %(name)s takes %(expected)s.")
    return _refusal(message % {"part": f"{name}={value}", "name": name, "expected": expected})


def _refusal(message: str) -> Invalid:
    return Invalid(message, code="bad_repeat")
