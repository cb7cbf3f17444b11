"""The days that `before:`, `after:` and `on:` name."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.storage.clock import from_ms, now_ms, to_ms

DAYS_AGO = {"today": 0, "сегодня": 0, "yesterday": 1, "вчера": 1, "позавчера": 2}
YEAR_FIRST = re.compile(r"([0-9]{4})(?:[-./]([0-9]{1,2})(?:[-./]([0-9]{1,2}))?)?")
YEAR_LAST = re.compile(r"([0-9]{1,2})([-./])([0-9]{1,2})(?:\2([0-9]{4}|[0-9]{2}))?")
DAY = timedelta(days=1)


def period(typed: str, zone: ZoneInfo) -> range:
    """The milliseconds of a day, a month or a year."""
    try:
        first, after_last = _days(typed.lower(), from_ms(now_ms()).astimezone(zone).date())
        return range(*(to_ms(datetime.combine(day, time(), zone)) for day in (first, after_last)))
    except (ValueError, OverflowError):
        text = _("“%(value)s” is not a date. Write 2026-03-31, 31.03.2026, 2026-03 or yesterday.")
        raise Invalid(text % {"value": typed}) from None


def _days(typed: str, today: date) -> tuple[date, date]:
    if typed in DAYS_AGO:
        day = today - DAYS_AGO[typed] * DAY
    elif found := YEAR_LAST.fullmatch(typed):
        day = _year_last(found, today)
    elif not (found := YEAR_FIRST.fullmatch(typed)):
        raise ValueError(typed)
    else:
        day = date(*(int(number or 1) for number in found.groups()))
        if not found[2]:
            return day, day.replace(year=day.year + 1)
        if not found[3]:
            return day, (day + 31 * DAY).replace(day=1)
    return day, day + DAY


def _year_last(found: re.Match[str], today: date) -> date:
    day, month = int(found[1]), int(found[3])
    if found[2] != "." and month > 12:
        day, month = month, day
    elif found[2] != "." and day <= 12 and day != month:
        text = _("In “%(value)s”, either number could be the month. Write it as 2026-03-31.")
        raise Invalid(text % {"value": found[0]})
    if found[4]:
        return date(int(found[4].rjust(4, "0")) + (2000 if len(found[4]) == 2 else 0), month, day)
    return date(today.year - ((month, day) > (today.month, today.day)), month, day)
