"""Times as people type them, in English or Russian."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, datetime, time, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.utils.translation import gettext as _

from chat.errors import Invalid
from delayed.times.grammar.clocks import Clock
from delayed.times.grammar.phrase import Phrase, read_phrase
from delayed.times.grammar.refusals import ambiguous, misfit, unreadable
from delayed.times.grammar.zone_names import for_a_series
from delayed.times.typed_series import first_and_rule
from delayed.times.workday import USUAL_WORKDAY, Workday
from delayed.times.zones import resolve, wall_clock

MAX_LENGTH = 100
_ISO = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d")


class TypedTime(NamedTuple):
    due_ms: int
    repeat: str | None
    """The rule, if the phrase names a series."""
    zone: ZoneInfo
    """The zone whose clocks that series follows."""


def read_time(
    text: str, zone: ZoneInfo, now_ms: int, workday: Workday = USUAL_WORKDAY
) -> TypedTime:
    """What `text` names: ISO 8601, or a phrase such as "tomorrow 9am" or "every day at 9"."""
    if len(text) > MAX_LENGTH:
        raise unreadable(text[:MAX_LENGTH])
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if _ISO.match(text):
        with suppress(ValueError, OverflowError):
            return TypedTime(resolve(datetime.fromisoformat(text.upper()), zone), None, zone)
    phrase = read_phrase(text, zone, wall_clock(now_ms, zone).date(), workday)
    try:
        if not phrase.repeat:
            return TypedTime(_instant(phrase, zone, now_ms, workday), None, zone)
        zone = for_a_series(phrase.zone, text) if phrase.zone else zone
        first, rule = first_and_rule(phrase, phrase.repeat, wall_clock(now_ms, zone), workday)
        return TypedTime(resolve(first, zone), rule, zone)
    except (OverflowError, ValueError):  # a date past the year 9999
        raise unreadable(text) from None


def _instant(phrase: Phrase, own_zone: ZoneInfo, now_ms: int, workday: Workday) -> int:
    if phrase.duration and not (phrase.clock or phrase.weekday or phrase.duration.workdays):
        return _from_now(phrase, own_zone, now_ms, workday)
    zone: tzinfo = phrase.zone.zone if phrase.zone else own_zone
    now = wall_clock(now_ms, zone)
    # Where the named zone is on another date already, "tomorrow" has two readings.
    todays = sorted({now.date(), wall_clock(now_ms, own_zone).date()})
    readings = sorted({_moment(phrase, today, now, workday) for today in todays})
    coming = [moment for moment in readings if moment > now] or readings[:1]
    if len(coming) > 1:
        raise ambiguous(phrase.text, (f"{moment:%Y-%m-%d %H:%M} {zone}" for moment in coming))
    if phrase.zone:
        phrase.zone.require_in_season(coming[0])
    return resolve(coming[0], zone)


def _from_now(phrase: Phrase, zone: ZoneInfo, now_ms: int, workday: Workday) -> int:
    assert phrase.duration
    if extra := phrase.zone or phrase.day or phrase.week:
        raise misfit(extra.typed, phrase.text)
    now = wall_clock(now_ms, zone)
    day = phrase.duration.after(now.date(), workday)
    start_ms = now_ms if day == now.date() else resolve(datetime.combine(day, now.time()), zone)
    return start_ms + phrase.duration.ms


def _moment(phrase: Phrase, today: date, now: datetime, workday: Workday) -> datetime:
    clock = phrase.clock
    if not phrase.names_a_day:
        if not clock:
            raise unreadable(phrase.text)
        return _next(clock, now)
    day = _day(phrase, today, workday)
    if not clock:
        return datetime.combine(day, workday.start)
    if clock.hour >= 24 and phrase.day and phrase.day.ahead == 0:
        return _next(clock, now)  # the coming night, also when it has begun
    early = datetime.combine(day, clock.time)
    late = datetime.combine(day, time()) + clock.since_midnight
    if clock.either_night and clock.hour == 24:
        raise ambiguous(phrase.text, (f"{moment:%Y-%m-%d %H:%M}" for moment in (early, late)))
    return early if clock.is_on_its_date else late


def _day(phrase: Phrase, today: date, workday: Workday) -> date:
    named = [part for part in (phrase.day, phrase.duration, phrase.week) if part]
    weekday, shift = phrase.weekday, phrase.duration or phrase.week
    if len(named) > 1 or (shift and shift.ms):
        raise misfit(named[-1].typed, phrase.text)
    if phrase.week and not (weekday or phrase.clock):
        message = _("“%(text)s” names no day. Add one, such as Monday.")
        raise Invalid(message % {"text": phrase.text}, code="time_ambiguous")
    if shift:
        day = shift.after(today, workday)
        if weekday and not (shift.days % 7 or shift.months or shift.workdays):
            return day + timedelta(days=weekday.number - day.weekday())
    else:
        first = phrase.day or weekday
        assert first
        day = first.on_or_after(today)
    if weekday and day.weekday() != weekday.number:
        message = _("“%(weekday)s” and %(date)s are different days. Leave one of them out.")
        raise Invalid(message % {"weekday": weekday.typed, "date": day}, code="time_ambiguous")
    return day


def _next(clock: Clock, now: datetime) -> datetime:
    today = datetime.combine(now, clock.time)
    return today if today > now else today + timedelta(days=1)
