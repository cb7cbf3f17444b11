"""The rule: whether, when and how a person is told of a message.

It is pure, and tabs, push and email all obey it.
"""

from functools import lru_cache
from typing import Literal, NamedTuple

from attention import keywords
from chat.history.readers import Standing
from chat.history.record import MENTION_EVERYONE, Kind, Record
from chat.identity.availability import Availability

Level = Literal["everything", "mentions", "nothing"]
Reason = Literal["mention", "direct", "reminder", "keyword", "thread", "everything"]

DAY_MS = 24 * 3600_000
# However long somebody was away, anything older is found in the inbox only.
OLDEST_NEWS_MS = 45 * DAY_MS
# Whoever still uses Tidechat this long after a message has seen that it is there.
SEEN_WHILE_ACTIVE_MS = 2 * 60_000


class Reader(NamedTuple):
    """A member of the message's chat."""

    id: int
    level: Level
    availability: Availability
    keywords: tuple[str, ...] = ()
    blocked: frozenset[int] = frozenset()
    wants_text: bool = True


class Room(NamedTuple):
    kind: str
    disappears: bool = False


class Verdict(NamedTuple):
    reason: Reason
    # Otherwise it waits for the summary.
    rings: bool
    shows_text: bool

    @property
    def by_email(self) -> bool:
        return self.reason in {"mention", "direct"}


def level_in(chat_kind: str, *, muted: bool, everything: bool | None) -> Level:
    """`everything` is None until the member has chosen."""
    if muted:
        return "nothing"
    wants_all = chat_kind != "channel" if everything is None else everything
    return "everything" if wants_all else "mentions"


def decide(
    reader: Reader, room: Room, record: Record, standing: Standing, now: int
) -> Verdict | None:
    if reader.level == "nothing" or record.kind != Kind.TEXT or not standing.is_unread:
        return None
    if record.author_id == reader.id or record.author_id in reader.blocked:
        return None
    if not (reason := _reason(reader, room, record, standing)):
        return None
    breaks_through = record.body.urgent and reader.availability.allows_urgent
    rings = breaks_through or _is_available(reader.availability, now)
    return Verdict(reason, rings, shows_text=reader.wants_text and not room.disappears)


def is_news(availability: Availability, sent_at: int, now: int) -> bool:
    """For a day's worth of the reader's own hours. Not so after an import, or a long outage."""
    if not DAY_MS <= now - sent_at < OLDEST_NEWS_MS:
        return now - sent_at < DAY_MS
    status = availability.status
    since = max(sent_at, status.until_ms or now) if status and status.quiet else sent_at
    return availability.hours.worked_between(since, now) < DAY_MS


def time_to_push(*, is_active: bool, waited_ms: int) -> Literal["now", "later", "never"]:
    if not is_active:
        return "now"
    return "later" if waited_ms < SEEN_WHILE_ACTIVE_MS else "never"


@lru_cache(maxsize=1024)
def may_ring_until(availability: Availability, now: int) -> int:
    """For a device that is offline: a day at most, and not past the end of the reader's hours."""
    shifts, until = availability.hours.shifts(now), now
    while until < now + DAY_MS and (shift := next(shifts))[0] <= until:
        until = shift[1]
    return min(until, now + DAY_MS)


def _reason(reader: Reader, room: Room, record: Record, standing: Standing) -> Reason | None:
    body = record.body
    if reader.id in body.mentions or MENTION_EVERYONE in body.mentions:
        return "mention"
    if reader.level == "everything" and room.kind != "channel":
        return "reminder" if room.kind == "saved" else "direct"
    if keywords.occur_in(body.text, reader.keywords):
        return "keyword"
    # Outside channels everybody follows every thread, so there it is no sign of interest.
    if standing.follows_thread and room.kind == "channel":
        return "thread"
    return "everything" if reader.level == "everything" else None


_is_available = lru_cache(maxsize=1024)(Availability.is_available)
