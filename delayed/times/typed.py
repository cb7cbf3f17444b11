"""Times as people type them, in English or Russian."""

import re
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.storage.clock import MILLISECOND
from delayed.times.time_of_day import split_bare_time, split_time
from delayed.times.zones import resolve, wall_clock

if TYPE_CHECKING:
    from dateparser.date import DateData

MAX_LENGTH = 100
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")
_SLASHED_DATE = re.compile(r"(?<![\d/-])(\d{1,2})[/-](\d{1,2})(?!\d)")
_FROM_NOW = re.compile(r"(in|через) ")
_RESPELLINGS = {"ё": "е", ", ": " ", "half an hour": "30 min"}
_NEXT_IN_RUSSIAN = re.compile(r"следующ\w+ (?=пон|вт|ср|чет|пят|суб|вос)")


def read_time(text: str, zone: ZoneInfo, now_ms: int) -> int:
    """The instant that `text` names: ISO 8601, or a phrase such as "tomorrow 9am"."""
    if len(text) > MAX_LENGTH or not text.strip():
        raise _unreadable(text[:MAX_LENGTH])
    if _ISO.match(text.strip()):
        with suppress(ValueError):
            return resolve(datetime.fromisoformat(text.strip().upper()), zone)
    try:
        return _read_phrase(text, zone, now_ms)
    except OverflowError:
        raise _unreadable(text) from None


def _read_phrase(text: str, zone: ZoneInfo, now_ms: int) -> int:
    now = wall_clock(now_ms, zone)
    phrase, clock = split_time(_respell(text))
    if clock is None:
        rest, bare = split_bare_time(phrase)
        if bare is not None and (not rest or _day_of(_parse(rest, now), now)):
            phrase, clock = rest, bare
    if clock is not None and not phrase:
        return resolve(_next(clock, now), zone)

    _refuse_ambiguous_date(phrase)
    found = _parse(phrase, now)
    if found.date_obj and found.date_obj.tzinfo:
        message = _("Leave the time zone out of “%(text)s”: times are read in yours, %(zone)s.")
        raise Invalid(message % {"text": text, "zone": zone.key}, code="time_ambiguous")
    if clock is None and found.date_obj and found.period == "time":
        # "In 2 hours" is time that passes, whatever the clocks do meanwhile.
        passing: timedelta = found.date_obj - now
        return now_ms + passing // MILLISECOND
    if "year" in found.parts and found.period != "time" and _FROM_NOW.match(phrase):
        return resolve(datetime.combine(found.date_obj, clock or now.time()), zone)
    day = _day_of(found, now)
    if day is None:
        raise _unreadable(text)
    if clock is None:
        message = _("“%(text)s” names a day but no time. Add one, such as 9:00.")
        raise Invalid(message % {"text": text}, code="time_ambiguous")
    return resolve(datetime.combine(day, clock), zone)


def _respell(text: str) -> str:
    phrase = " ".join(text.lower().split())
    for typed, known in _RESPELLINGS.items():
        phrase = phrase.replace(typed, known)
    return _NEXT_IN_RUSSIAN.sub("", phrase)


def _parse(phrase: str, now: datetime) -> "DateData":
    # Imported on first use: it takes a third of a second, and delivery never needs it.
    from dateparser.date import DateDataParser

    parser = DateDataParser(
        languages=["en", "ru"],
        settings={
            "RELATIVE_BASE": now,
            "TIMEZONE": "UTC",
            "DATE_ORDER": "DMY",
            "PREFER_DATES_FROM": "future",
            "RETURN_TIME_AS_PERIOD": True,
            "PARSERS": ["relative-time", "absolute-time"],
        },
    )
    return parser.get_date_data(phrase)


def _day_of(found: "DateData", now: datetime) -> date | None:
    if not found.date_obj or found.period == "time" or not {"month", "day"} <= set(found.parts):
        return None
    day: date = found.date_obj.date()
    # Today's date without a year means today; dateparser makes it next year's.
    is_today = "year" not in found.parts and (day.month, day.day) == (now.month, now.day)
    return now.date() if is_today else day


def _next(clock: time, now: datetime) -> datetime:
    today = datetime.combine(now, clock)
    return today if today > now else today + timedelta(days=1)


def _refuse_ambiguous_date(phrase: str) -> None:
    slashed = _SLASHED_DATE.search(phrase)
    if slashed and len({int(number) for number in slashed.groups() if int(number) <= 12}) == 2:
        message = _(
            "In “%(date)s” either number could be the month. "
            "Write the month's name, or the day first with dots: 25.12."
        )
        raise Invalid(message % {"date": slashed[0]}, code="time_ambiguous")


def _unreadable(text: str) -> Invalid:
    message = _("%(text)r is not a time. Try “in 20 min”, “tomorrow 9am” or “25.12 18:30”.")
    return Invalid(message % {"text": text}, code="time_unreadable")
