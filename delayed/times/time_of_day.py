"""The time of day in a typed phrase.

dateparser drops what it cannot read: "завтра в 9" and "tomorrow 25:00" both come back as
tomorrow at the present time. So the time is taken out here, and it gets only the day.
"""

import re
from datetime import time

from django.utils.translation import gettext as _

from chat.errors import Invalid

_NAMED_HOURS = {
    "midnight": 0,
    "полночь": 0,
    "morning": 9,
    "утром": 9,
    "noon": 12,
    "полдень": 12,
    "afternoon": 15,
    "днем": 15,
    "evening": 18,
    "вечером": 18,
    "tonight": 20,
}
_NAMED = re.compile(rf"\b(?:(?:at|this|in the|в) )?({'|'.join(_NAMED_HOURS)})\b")
_CLOCK = re.compile(
    r"(?<!\S)(?P<at>(?:at|в|@) ?)?(?P<hour>\d{1,2})"
    r"(?:(?P<mark>[:.])(?P<minute>\d\d)(?::(?P<second>\d\d))?)?"
    r"(?: ?(?:час(?:а|ов)?|o'clock))?"
    r"(?: ?(?P<half>[ap]\.?m\.?|утра|дня|вечера|ночи))?(?!\S)"
)


def split_time(phrase: str) -> tuple[str, time | None]:
    """What is left of `phrase` without its time of day, and that time."""
    named = _NAMED.search(phrase)
    if named:
        phrase = _without(named)
    named_hour = _NAMED_HOURS[named[1]] if named else None
    for clock in _CLOCK.finditer(phrase):
        # "через 2 дня" is two days, "в 2 дня" is two in the afternoon.
        if clock["at"] or clock["mark"] == ":" or clock["half"] not in (None, "дня"):
            return _without(clock), _read(clock, afternoon=(named_hour or 0) >= 12)
    return phrase, None if named_hour is None else time(named_hour)


def split_bare_time(phrase: str) -> tuple[str, time | None]:
    """The same for a phrase that ends in a number which may be a time: "tomorrow 9.30"."""
    bare = re.search(r"(?<!\S)([01]?\d|2[0-3])(?:\.([0-5]\d))?$", phrase)
    return (_without(bare), time(int(bare[1]), int(bare[2] or 0))) if bare else (phrase, None)


def _read(clock: re.Match[str], afternoon: bool) -> time:
    hour, half = int(clock["hour"]), (clock["half"] or "").replace(".", "")
    if hour == 12 and half in ("am", "ночи"):
        hour = 0
    elif hour < 12 and (
        half in ("pm", "дня", "вечера") or (half == "ночи" and hour > 8) or (afternoon and not half)
    ):
        hour += 12
    minute, second = int(clock["minute"] or 0), int(clock["second"] or 0)
    if hour > 23 or minute > 59 or second > 59 or (half in ("am", "утра") and hour > 12):
        message = _("“%(time)s” is not a time of day.") % {"time": clock[0]}
        raise Invalid(message, code="time_unreadable")
    return time(hour, minute, second)


def _without(match: re.Match[str]) -> str:
    return " ".join(f"{match.string[: match.start()]} {match.string[match.end() :]}".split())
