"""What follows `/status`, as in "quiet :pizza: Lunch until 14:00"."""

import re
from collections.abc import Callable
from typing import NamedTuple

from emoji import emoji_list

from chat.errors import Invalid
from chat.messages.shortcodes import with_emoji
from delayed.times.typed import TypedTime

_QUIET = re.compile(r"(quiet|dnd|тихо)(\s+|$)", re.IGNORECASE)
_LAST_END = re.compile(
    r"(?P<text>.*)(?<!\S)(?:until|till|до|(?P<lasting>for|на))\s+(?P<time>.+)",
    re.IGNORECASE | re.DOTALL,
)


class TypedStatus(NamedTuple):
    text: str
    emoji: str
    until_ms: int | None
    quiet: bool


def read_status(typed: str, read_time: Callable[[str], TypedTime]) -> TypedStatus:
    quiet = _QUIET.match(typed)
    text, until_ms = _without_end(typed[quiet.end() :] if quiet else typed, read_time)
    text = with_emoji(text)
    emoji = next((one["emoji"] for one in emoji_list(text) if one["match_start"] == 0), "")
    return TypedStatus(text.removeprefix(emoji).strip(), emoji, until_ms, bool(quiet))


def _without_end(typed: str, read_time: Callable[[str], TypedTime]) -> tuple[str, int | None]:
    found = _LAST_END.fullmatch(typed)
    if not found:
        return typed, None
    try:
        end = read_time(f"in {found['time']}" if found["lasting"] else found["time"])
    except Invalid:
        # "Out for lunch" is all text, but "until 25:00" was meant as a time.
        if not found["lasting"] and found["time"][0].isdigit():
            raise
        return typed, None
    return (typed, None) if end.repeat else (found["text"].rstrip(" ,"), end.due_ms)
