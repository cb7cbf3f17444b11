"""Times of day: "18:30", "930am", "в 9-30", "7 in the evening", "полдесятого"."""

from dataclasses import dataclass, replace
from datetime import time, timedelta

from delayed.times.grammar.refusals import ambiguous, no_such_time
from delayed.times.grammar.vocabulary import MINUTES_BEFORE
from delayed.times.grammar.words import Found, Words

# The hours that each word covers, counted on past midnight, and the one that it means alone.
_PARTS_OF_DAY = {
    "morning": (range(12), 9),
    "утра": (range(13), 9),
    "afternoon": (range(12, 21), 15),
    "днем": (range(10, 20), 15),
    "дня": (range(10, 20), None),
    "evening": (range(15, 25), 18),
    "вечера": (range(15, 25), None),
    "night": (range(17, 29), 20),
    "ночью": (range(21, 33), None),
    "ночи": (range(21, 33), None),
}
PART_OF_DAY = "(?:morning|afternoon|днем|evening|night|ночью)"
_HALF = "(?P<half>am|pm|a|утра|дня|вечера|ночи)"
_HOUR = r"(?P<hour>\d\d?)"
_WITH_COLON = rf"{_HOUR}:(?P<minute>\d\d?)(?::(?P<second>\d\d))?(?: hour)?"
_COMPACT = rf"{_HOUR}(?P<minute>\d\d)"
_IN_WORDS = rf"{_HOUR} (?:oclock|hour(?: (?P<minute>\d\d?)(?: minute)?)?)"
_NUMBERS = rf"{_HOUR}(?:(?P<mark>[. -])(?P<minute>\d\d))?"
_NAMED = {"noon": 12, "midnight": 24}
_MINUTES_IN = {"half": 30, "quarter": 15}
_SHARE = "(?P<share>half|quarter)"
_WITHOUT = rf"(?P<without>двадцати пяти|{'|'.join(MINUTES_BEFORE)})"
# In speech the clock has twelve hours, and these are meant as in the afternoon.
_AFTERNOON = range(1, 7)


@dataclass(frozen=True)
class Clock:
    typed: str
    hour: int
    """24 and more are in the night that follows the day."""
    minute: int = 0
    second: int = 0
    is_exact: bool = False
    """Whether "am" or the like has settled the half of the day."""
    either_night: bool = False
    """Words such as "midnight" do not say which of a day's two nights they are in."""
    is_spoken: bool = False
    """As in "at two" or "quarter to 5", which are not on the 24-hour clock."""

    @property
    def is_on_its_date(self) -> bool:
        """As in "завтра в 2 ночи", which is 02:00 on tomorrow's date."""
        return self.either_night and self.hour > 24

    @property
    def since_midnight(self) -> timedelta:
        return timedelta(hours=self.hour, minutes=self.minute, seconds=self.second)

    @property
    def time(self) -> time:
        return time(self.hour % 24, self.minute, self.second)


def read_spoken_clock(words: Words) -> Clock | None:
    """So many minutes from an hour. It comes before dates, since "десятого" could be a day."""
    if found := words.take(
        rf"(?:a )?{_SHARE} past {_HOUR}(?: {_HALF})?",
        rf"(?P<minute>\d\d?)(?: minute)? past {_HOUR}(?: {_HALF})?",
    ):
        return _clock(found, is_spoken=True)
    found = words.take(
        rf"{_SHARE}(?: -)? {_HOUR} th(?: {_HALF})?",
        rf"(?:a )?(?P<before>quarter) (?:to|until) {_HOUR}(?: {_HALF})?",
        # Without "minutes", "9 to 5" would be one.
        rf"(?P<before>\d\d?) minute (?:to|until) {_HOUR}(?: {_HALF})?",
        rf"без (?:{_WITHOUT}|(?P<before>\d\d?))(?: minute)? (?:{_HOUR}|hour)(?: {_HALF})?",
    )
    return _before_the_hour(found) if found else None


def by_day(clock: Clock) -> Clock:
    """For one beside which no part of the day is named."""
    is_pm = clock.is_spoken and not clock.is_exact and clock.hour in _AFTERNOON
    return replace(clock, hour=clock.hour + 12) if is_pm else clock


def read_clock(words: Words) -> Clock | None:
    """One that cannot be anything but a time of day."""
    if found := words.take(r"(?:12 |12:00 )?(?P<name>noon|midnight)"):
        return Clock(found.typed, _NAMED[found["name"]], is_exact=True, either_night=True)
    found = words.take(
        rf"{_WITH_COLON}(?: {_HALF})?",
        rf"(?:at|on) {_IN_WORDS}(?: {_HALF})?",
        rf"{_IN_WORDS} {_HALF}",
        rf"{_HOUR} oclock",
        rf"(?:at )?hour {_HALF}",
        rf"at {_NUMBERS}(?: {_HALF})?",
        rf"at {_COMPACT}(?: {_HALF})?",
        rf"(?:{_HOUR}(?:[. ](?P<minute>\d\d))?) (?!дня){_HALF}",
        rf"{_COMPACT} {_HALF}",
        "at hour",
    )
    return _clock(found) if found else None


def read_bare_clock(words: Words, *, has_day: bool) -> Clock | None:
    """A number that is left over. Beside a day, "9h" and "2 дня" are no durations."""
    beside_a_day = (_IN_WORDS, rf"{_NUMBERS} {_HALF}", _COMPACT) if has_day else ()
    found = words.take(*beside_a_day, _NUMBERS)
    return _clock(found) if found else None


def in_part_of_day(clock: Clock | None, part: str, typed: str) -> Clock:
    hours, usual_hour = _PARTS_OF_DAY[part]
    if clock is None:
        if usual_hour is None:
            raise no_such_time(typed)
        return Clock(typed, usual_hour)
    steps = (0, 12, 24) if 1 <= clock.hour <= 12 and not clock.is_exact else (0, 24)
    hour = next((clock.hour + step for step in steps if clock.hour + step in hours), None)
    if hour is None:
        raise no_such_time(typed)
    return Clock(typed, hour, clock.minute, clock.second, True, either_night=part == "ночи")


def _clock(found: Found, *, is_spoken: bool = False) -> Clock:
    hour, second = int(found["hour"] or 1), int(found["second"] or 0)
    minute = _MINUTES_IN.get(found["share"]) or int(found["minute"] or 0)
    is_spoken = is_spoken or not any(map(str.isdigit, found.typed))
    return _in_half(found, Clock(found.typed, hour, minute, second, is_spoken=is_spoken))


def _before_the_hour(found: Found) -> Clock:
    """ "Четверть десятого" is a quarter of the tenth hour, and so 9:15."""
    coming, before = int(found["hour"] or 1), found["before"]
    if found["share"]:
        minute = _MINUTES_IN[found["share"]]
    elif before:
        minute = 60 - (_MINUTES_IN.get(before) or int(before))
    else:
        minute = 60 - sum(MINUTES_BEFORE[word] for word in found["without"].split())
    if not (0 < coming <= 24 and minute > 0):
        raise no_such_time(found.typed)
    if coming == 12 and found["half"] in {"am", "pm", "a"}:
        raise ambiguous(found.typed, [f"11:{minute:02}", f"23:{minute:02}"])
    return _in_half(found, Clock(found.typed, coming - 1 or 12, minute, is_spoken=True))


def _in_half(found: Found, clock: Clock) -> Clock:
    hour, minute, second, half = clock.hour, clock.minute, clock.second, found["half"]
    if hour > 23 or minute > 59 or second > 59 or (half in {"am", "a"} and hour > 12):
        raise no_such_time(found.typed)
    if found["mark"] == "-" and _may_be_two_hours(hour, minute):
        raise ambiguous(found.typed, [f"{hour}:{minute}", f"{hour}:00", f"{minute}:00"])
    if half in _PARTS_OF_DAY:
        return in_part_of_day(clock, half, found.typed)
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    return replace(clock, hour=hour, is_exact=bool(half))


def _may_be_two_hours(first: int, second: int) -> bool:
    """Whereas 9-30 and 9-15 are times of day, 9-10 and 9-18 may run from hour to hour."""
    return max(first, 9) < second <= 23 and (second % 5 > 0 or second - first <= 3)
