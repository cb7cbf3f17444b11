"""Series: "every weekday", "по средам", "last friday of the month"."""

import re
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from chat.errors import Invalid
from delayed.times import rule
from delayed.times.grammar.clocks import PART_OF_DAY
from delayed.times.grammar.days import MONTH, WEEKDAY, WEEKDAYS, Day, Weekday, read_day_after
from delayed.times.grammar.words import Words
from delayed.times.workday import Workday

_FREQUENCIES = {
    "day": "DAILY",
    "дня": "DAILY",
    "week": "WEEKLY",
    "month": "MONTHLY",
    "year": "YEARLY",
}
_EVERY = "(?:по )?every"
_INTERVAL = r"(?:(?P<interval>[1-9]\d{0,3}|other) )?"
_PLACE = "(?:[1-5] th|second|last)"
_AND = "(?: ,| and| , and)?"
_PLACES = rf"(?P<places>{_PLACE}(?:{_AND} (?:the )?{_PLACE})*) (?P<weekday>{WEEKDAY})"
_OF_MONTH = "(?: of| in| at)?(?: the| a)? month"
_MONTH_DAY = r"(?:\d\d?(?: th)+|last (?:day|th))"
_MONTH_DAYS = rf"(?P<days>(?:\d\d?(?: th)*{_AND} (?:the )?)*{_MONTH_DAY})"
_WEEKDAY_RANGE = rf"(?:from )?(?P<first>{WEEKDAY}) (?:-|to|по) (?P<last>{WEEKDAY})"
_NOT_A_BOUND = "(?<!from )(?<!from next )(?<!from on )(?<!until )(?<!until next )"
_WEEKDAY_LIST = rf"(?P<list>{WEEKDAY}(?:{_AND}(?: on| at)?(?: {_EVERY})? {WEEKDAY})*)"


@dataclass
class Repeat:
    frequency: str
    interval: int = 1
    days: str = ""
    """A BYDAY or BYMONTHDAY part."""
    count: int | None = None
    until: Day | Weekday | None = None


def read_repeat(words: Words, workday: Workday) -> Repeat | None:
    if words.find(rf"every {_INTERVAL}(?:half )?(?:hour|minute)"):
        raise Invalid(_("A message repeats once a day at most."), code="bad_repeat")
    repeat = _read_frequency(words)
    if days := _days_of_month(words, repeat):
        repeat = replace(repeat or Repeat("MONTHLY"), days=days)
    elif days := _days_of_week(words, repeat, workday):
        repeat = Repeat("WEEKLY", repeat.interval if repeat else 1, days)
    elif not repeat and words.take(rf"every(?= (?:{MONTH} \d\d?|\d\d?(?: th)?(?: of)? {MONTH}) )"):
        repeat = Repeat("YEARLY")
    if not repeat:
        return None
    if found := words.take(r"(?P<count>[1-9]\d{0,5}) times"):
        repeat.count = int(found["count"])
    else:
        repeat.until = read_day_after(words, "(?:until|to|по)")
    return repeat


def _read_frequency(words: Words) -> Repeat | None:
    found = words.take(
        rf"(?:every|times at|times a|times every) {_INTERVAL}(?P<unit>{'|'.join(_FREQUENCIES)})",
        rf"every (?P<interval>other)(?= {WEEKDAY} )",
        rf"{_EVERY}(?= {PART_OF_DAY} )",
    )
    if not found:
        return None
    interval = 2 if found["interval"] == "other" else int(found["interval"] or 1)
    return Repeat(_FREQUENCIES[found["unit"] or ("week" if interval == 2 else "day")], interval)


def _days_of_month(words: Words, repeat: Repeat | None) -> str:
    if repeat and repeat.frequency != "MONTHLY":
        return ""
    if repeat:
        found = words.take(_PLACES, _MONTH_DAYS)
    else:
        found = words.take(
            rf"(?:every )?{_PLACES}{_OF_MONTH}",
            rf"(?:every )?{_MONTH_DAYS}{_OF_MONTH}",
            # "Every second Tuesday" may as well mean every other.
            rf"every (?=1 th|last){_PLACES}",
            rf"every {_MONTH_DAYS}(?! (?:of )?(?:{WEEKDAY}|{MONTH}|day|week|th) )",
        )
    if not found:
        return ""
    terms = re.findall(r"\d+|second|last", found["places"] or found["days"])
    numbers = [int({"second": 2, "last": -1}.get(term, term)) for term in terms]
    if len(set(numbers)) < len(numbers) or not all(-1 <= each <= 31 and each for each in numbers):
        raise words.misfit(found.typed)
    if found["days"]:
        return "BYMONTHDAY=" + ",".join(map(str, numbers))
    weekday = rule.WEEKDAYS[WEEKDAYS.index(found["weekday"])]
    return "BYDAY=" + ",".join(f"{number}{weekday}" for number in numbers)


def _days_of_week(words: Words, repeat: Repeat | None, workday: Workday) -> str:
    is_daily = repeat and (repeat.frequency, repeat.interval) == ("DAILY", 1)
    if repeat and repeat.frequency != "WEEKLY" and not is_daily:
        return ""
    every = rf"(?:{_EVERY} )?" if repeat else rf"(?:{_EVERY}|по(?= working)) "
    if words.take(rf"(?:по )?{every}working day"):
        numbers = set(workday.weekdays)
    elif words.take(rf"{every}weekend(?: day)?"):
        numbers = {5, 6}
    elif found := words.take(
        every + _WEEKDAY_RANGE,
        rf"(?P<first>{WEEKDAY}) - (?P<last>{WEEKDAY})",
        rf"{_NOT_A_BOUND}{every}{_WEEKDAY_LIST}",
    ):
        numbers = {WEEKDAYS.index(name) for name in re.findall(WEEKDAY, found["list"])}
        if found["first"]:
            first, last = WEEKDAYS.index(found["first"]), WEEKDAYS.index(found["last"])
            numbers = {(first + step) % 7 for step in range((last - first) % 7 + 1)}
    else:
        return ""
    return "BYDAY=" + ",".join(rule.WEEKDAYS[number] for number in sorted(numbers))
