"""Days and dates: "tomorrow", "thurs", "25 декабря", "12/28"."""

from calendar import monthrange
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.translation import gettext as _

from chat.errors import Invalid
from delayed.times.grammar import vocabulary
from delayed.times.grammar.refusals import no_such_date
from delayed.times.grammar.words import Found, Words

WEEKDAYS, _MONTHS = list(vocabulary.WEEKDAYS), list(vocabulary.MONTHS)
WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
MONTH = f"(?:{'|'.join(_MONTHS)})"
_DAYS_AHEAD = {
    "послепослезавтра": 3,
    "послезавтра": 2,
    "day in tomorrow": 2,  # "after" has the term "in"
    "tomorrow": 1,
    "today": 0,
    "yesterday": -1,
}
_MONTH = f"(?P<month>{MONTH})"
_DAY = r"(?P<day>\d\d?)(?: th)*"
# Two digits are a year only where something else is the hour.
_YEAR = r"(?: [,-])? (?P<year>20\d\d|\d\d(?= (?:, )?(?:at |\d+:\d|\d+ [ap]m )))(?: year)?"
_DATES = (
    r"(?P<year>\d{4})(?P<mark>[./-])(?P<month>\d\d?)(?P=mark)(?P<day>\d\d?)",
    r"(?P<first>\d\d?)(?P<mark>[./-])(?P<second>\d\d?)(?P=mark)(?P<year>\d{4}|\d\d)(?: year)?",
    r"(?P<first>\d\d?)(?P<mark>/)(?P<second>\d\d?)",
    rf"(?P<year>20\d\d) {_MONTH} {_DAY}",
    rf"(?<!at ){_DAY}(?: of| -)? {_MONTH}(?:{_YEAR})?",
    rf"{_MONTH}(?: the)? {_DAY}(?:{_YEAR})?",
    r"(?<!at )(?P<day>\d\d?) (?P<month>\d\d?) (?P<year>20\d\d)",
    r"(?P<day>\d\d?)(?: th)+",
)
_FIRST = r"(?P<first>0?[1-9]|[12]\d|3[01])"
# These can be times of day too: "15.01", "9-30".
SHORT_DATES = (
    rf"{_FIRST}(?P<mark>\.)(?P<second>0?[1-9]|1[0-2])",
    rf"{_FIRST}(?P<mark>-)(?P<second>0?[1-9]|1[0-2])",
    r"(?P<first>0?[1-9]|1[0-2])(?P<mark>-)(?P<second>1[3-9]|2\d|3[01])",
)


@dataclass(frozen=True)
class Day:
    """So many days ahead, or else a date, whose missing parts make it the next such date."""

    typed: str
    ahead: int | None = None
    year: int | None = None
    month: int | None = None
    day: int = 0  # -1 is the month's last

    def on_or_after(self, today: date) -> date:
        if self.ahead is not None:
            return today + timedelta(days=self.ahead)
        # 29 February may be eight years away.
        for year in [self.year] if self.year is not None else range(today.year, today.year + 9):
            for month in range(1, 13) if self.month is None else [self.month]:
                with suppress(ValueError):
                    day = monthrange(year, month)[1] if self.day == -1 else self.day
                    if (found := date(year, month, day)) >= today or self.year:
                        return found
        raise no_such_date(self.typed)


@dataclass(frozen=True)
class Weekday:
    typed: str
    number: int
    may_be_today: bool = False

    def on_or_after(self, today: date) -> date:
        ahead = (self.number - today.weekday()) % 7
        return today + timedelta(days=ahead or (0 if self.may_be_today else 7))


def read_day(words: Words, prefix: str = "") -> Day | None:
    if found := words.take(rf"{prefix}(?P<name>{'|'.join(_DAYS_AHEAD)})"):
        return Day(found.typed, ahead=_DAYS_AHEAD[found["name"]])
    return read_date(words, *(prefix + pattern for pattern in _DATES))


def read_date(words: Words, *patterns: str) -> Day | None:
    found = words.take(*patterns)
    if not found:
        return None
    year = int(found["year"]) + 2000 * (len(found["year"]) == 2) if found["year"] else None
    if found["first"]:
        day, month = _day_and_month(found)
        return Day(found.typed, year=year, month=month, day=day)
    name = found["month"]
    number = _MONTHS.index(name) + 1 if name in _MONTHS else int(name) if name else None
    return Day(found.typed, year=year, month=number, day=int(found["day"]))


def read_weekday(words: Words, prefix: str = "") -> Weekday | None:
    found = words.take(rf"{prefix}(?:(?P<this>this )|next )?(?:coming )?(?P<name>{WEEKDAY})")
    if not found:
        return None
    return Weekday(found.typed, WEEKDAYS.index(found["name"]), bool(found["this"]))


def read_day_after(words: Words, preposition: str) -> Day | Weekday | None:
    """The day in "until Friday" or "с 15.01"."""
    prefix = f"(?:{preposition} )+(?:on )?(?:the )?"
    return (
        read_day(words, prefix)
        or read_date(words, *(prefix + pattern for pattern in SHORT_DATES))
        or read_weekday(words, prefix)
    )


def _day_and_month(found: Found) -> tuple[int, int]:
    first, second = int(found["first"]), int(found["second"])
    if second > 12:
        return second, first
    if found["mark"] != "." and first <= 12 and first != second:
        message = _(
            "In “%(date)s” either number could be the month. "
            "Write the month's name, or the day first with dots: 25.12."
        )
        raise Invalid(message % {"date": found.typed}, code="time_ambiguous")
    return first, second
