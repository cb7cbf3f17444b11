"""Everything that a phrase says, before it is set against the calendar."""

import re
from dataclasses import dataclass
from datetime import date
from zoneinfo import ZoneInfo

from delayed.times.grammar import clocks, days, durations
from delayed.times.grammar.clocks import PART_OF_DAY, Clock
from delayed.times.grammar.days import Day, Weekday
from delayed.times.grammar.durations import Duration
from delayed.times.grammar.refusals import ambiguous
from delayed.times.grammar.repeats import Repeat, read_repeat
from delayed.times.grammar.words import Found, Words
from delayed.times.grammar.zone_names import NamedZone, read_zone
from delayed.times.workday import Workday


@dataclass
class Phrase:
    text: str
    zone: NamedZone | None = None
    repeat: Repeat | None = None
    first_day: Day | Weekday | None = None
    """Where a series starts, if not now."""
    duration: Duration | None = None
    week: Duration | None = None
    """Of "next week" and "this week": how far off a day in that week is."""
    day: Day | None = None
    weekday: Weekday | None = None
    clock: Clock | None = None

    @property
    def names_a_day(self) -> bool:
        return bool(self.duration or self.week or self.day or self.weekday)


def read_phrase(text: str, own_zone: ZoneInfo, today: date, workday: Workday) -> Phrase:
    """The readers go from what is unmistakable to what depends on the rest."""
    phrase = Phrase(text, read_zone(text, own_zone))
    words = Words(text, phrase.zone.place if phrase.zone else range(0))
    phrase.clock = clocks.read_spoken_clock(words)
    phrase.repeat = read_repeat(words, workday)
    if phrase.repeat:
        phrase.first_day = days.read_day_after(words, "from")
    else:
        phrase.duration = durations.read_duration(words)
    _read_days(phrase, words)
    _read_start_or_end(phrase, words, workday)
    phrase.clock = phrase.clock or clocks.read_clock(words)
    part = words.take(rf"(?:(?P<this>this )|in the |in )?(?P<part>{PART_OF_DAY})", "from утра")
    if part and part["this"] and not phrase.day:
        phrase.day = Day(part.typed, ahead=0)
    _read_bare_numbers(phrase, words, part, today)
    if now := words.take("(?<=^ )now(?= $)"):
        phrase.duration = Duration(now.typed)
    words.require_all_taken()
    if part:
        typed = f"{part.typed} {phrase.clock.typed}" if phrase.clock else part.typed
        phrase.clock = clocks.in_part_of_day(phrase.clock, part["part"] or "утра", typed)
    elif phrase.clock:
        phrase.clock = clocks.by_day(phrase.clock)
    return phrase


def _read_days(phrase: Phrase, words: Words) -> None:
    phrase.day = days.read_day(words)
    if not phrase.repeat:
        phrase.weekday = days.read_weekday(words)
        if found := words.take("(?:(?P<next>next)|this) week"):
            phrase.week = Duration(found.typed, days=7 if found["next"] else 0)


def _read_start_or_end(phrase: Phrase, words: Words, workday: Workday) -> None:
    of = "(?: of)?(?: the)?(?: working)?"
    if not phrase.clock and (found := words.take(rf"(?:(?P<start>start)|end){of} (?:day|дня)")):
        phrase.clock = _start(found, workday) if found["start"] else _end(found, workday)
    elif not (phrase.names_a_day or phrase.repeat) and (
        found := words.take(rf"end{of} (?:(?P<week>week)|month)")
    ):
        if found["week"]:
            phrase.weekday = Weekday(found.typed, workday.last_weekday, may_be_today=True)
        else:
            phrase.day = Day(found.typed, day=-1)
        phrase.clock = phrase.clock or clocks.read_clock(words) or _end(found, workday)


def _start(found: Found, workday: Workday) -> Clock:
    return Clock(found.typed, workday.start.hour, workday.start.minute, is_exact=True)


def _end(found: Found, workday: Workday) -> Clock:
    hour = workday.end.hour + 24 * workday.ends_next_day
    return Clock(found.typed, hour, workday.end.minute, is_exact=True)


def _read_bare_numbers(phrase: Phrase, words: Words, part: Found | None, today: date) -> None:
    if not phrase.names_a_day and not phrase.repeat:
        phrase.duration = durations.read_bare_duration(words)
    is_yearly = phrase.repeat and phrase.repeat.frequency == "YEARLY"
    if not (phrase.day or phrase.duration or phrase.week) and (is_yearly or not phrase.repeat):
        spaced = [r"(?P<day>\d\d) (?P<month>\d\d)"] if phrase.clock else []
        phrase.day = days.read_date(words, *days.SHORT_DATES, *spaced)
        if phrase.day and not (phrase.clock or part or words.find(r"\d\S*")):
            _tell_date_from_time(phrase, phrase.day, today)
    if not phrase.clock:
        has_day = phrase.names_a_day or bool(phrase.repeat)
        phrase.clock = clocks.read_bare_clock(words, has_day=has_day)


def _tell_date_from_time(phrase: Phrase, day: Day, today: date) -> None:
    """Alone, 15.01 is as good a time as a date. Only a weekday beside it can tell."""
    found = re.fullmatch(r"([01]?\d|2[0-3])[.-](\d\d)", day.typed)
    if not found:
        return
    hour, minute = int(found[1]), int(found[2])
    if phrase.weekday:
        fits_as_date = day.on_or_after(today).weekday() == phrase.weekday.number
        is_round = minute % 5 == 0
        if is_round and not fits_as_date:
            phrase.day, phrase.clock = None, Clock(day.typed, hour, minute)
        if is_round != fits_as_date:
            return
    raise ambiguous(day.typed, [f"{day.day}.{day.month:02} 9:00", f"{hour}:{minute:02}"])
