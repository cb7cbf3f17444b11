"""Lengths of time: "in 20 min", "через полтора часа", "2 days later"."""

import re
from calendar import monthrange
from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction

from delayed.times.grammar.words import Found, Words
from delayed.times.workday import Workday

_SIZES = {
    "second": ("seconds", 1),
    "minute": ("seconds", 60),
    "hour": ("seconds", 3600),
    "day": ("days", 1),
    "дня": ("days", 1),
    "week": ("days", 7),
    "month": ("months", 1),
    "year": ("months", 12),
    "working day": ("workdays", 1),
    "working дня": ("workdays", 1),
}
_FRACTIONS = {"half": Fraction(1, 2), "quarter": Fraction(1, 4)}
_UNIT = "|".join(_SIZES)
_AND_A_HALF = "(?:and a|and|from) half"  # "с половиной" is "from half"
_AMOUNT = rf"(?:a )?(?:half|quarter|\d+|\d*[.,]\d\d?)(?: {_AND_A_HALF})?(?: of)?(?: a)?|a"
_TERM = rf"(?:{_AMOUNT}) (?:{_UNIT})(?: {_AND_A_HALF}(?! (?:a )?(?:{_UNIT})))?"
_MORE = rf"(?: (?:, )?(?:and )?{_TERM})*"
_COUNTED = rf"(?P<terms>{_TERM}{_MORE})"
_MINUTES = r"(?:(?<=hour) (?P<minutes>[0-5]?\d))?"


@dataclass(frozen=True)
class Duration:
    """Months and days are counted on the calendar; `ms` passes whatever the clocks do."""

    typed: str
    months: int = 0
    days: int = 0
    workdays: int = 0
    ms: int = 0

    def after(self, day: date, workday: Workday) -> date:
        year, month = divmod(day.year * 12 + day.month - 1 + self.months, 12)
        day = date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))
        day += timedelta(days=self.days)
        return workday.after(day, self.workdays) if self.workdays else day


def read_duration(words: Words) -> Duration | None:
    """One that a word such as "in" or "later" marks as a duration."""
    if found := words.take(r"in (?P<hours>\d\d?):(?P<minutes>[0-5]\d)(?: hour)?"):
        return Duration(found.typed, ms=(int(found["hours"]) * 60 + int(found["minutes"])) * 60_000)
    if found := words.take(r"in (?P<seconds>\d+) from(?= $)"):  # "с" is also short for seconds
        return Duration(found.typed, ms=int(found["seconds"]) * 1000)
    found = words.take(
        rf"(?:in )?{_COUNTED} (?:from now|later|(?P<ago>ago))",
        rf"in (?:about )?(?P<terms>(?:{_TERM}|{_UNIT}(?: {_AND_A_HALF})?){_MORE}){_MINUTES}",
        r"next (?P<terms>working day)",
    )
    return _measured(found, words) if found else None


def read_bare_duration(words: Words) -> Duration | None:
    """Only at the start: "к 9 часам" is a time of day."""
    found = words.take(rf"(?<=^ )(?:about )?{_COUNTED}")
    return _measured(found, words) if found else None


def _measured(found: Found, words: Words) -> Duration:
    totals: defaultdict[str, Fraction] = defaultdict(Fraction)
    totals["seconds"] += int(found["minutes"] or 0) * 60
    for term in re.finditer(rf"{_TERM}|(?:{_UNIT})(?: {_AND_A_HALF})?", found["terms"]):
        kind, size = _SIZES[re.findall(_UNIT, term[0])[0]]
        totals[kind] += _amount(term[0]) * size * (-1 if found["ago"] else 1)
    days = int(totals["days"])
    ms = (totals["seconds"] + (totals["days"] - days) * 86_400) * 1000
    if totals["months"] % 1 or totals["workdays"] % 1 or totals["workdays"] < 0:
        raise words.misfit(found.typed)
    return Duration(found.typed, int(totals["months"]), days, int(totals["workdays"]), int(ms))


def _amount(term: str) -> Fraction:
    term, halves = re.subn(_AND_A_HALF, "", term)
    number = re.search(r"half|quarter|[\d.,]+", term)
    amount = _FRACTIONS.get(number[0]) or Fraction(number[0].replace(",", ".")) if number else 1
    return amount + Fraction(halves, 2)
