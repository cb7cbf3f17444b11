"""What others are shown of a person's availability."""

from typing import Literal

from django.utils import timezone
from typing_extensions import TypedDict

from chat.identity.availability import Availability, Status
from chat.models import UserSettings
from chat.storage.clock import iso, to_ms

Away = Literal["day_off", "outside_hours", "quiet"]


class ShownStatus(TypedDict):
    text: str
    emoji: str
    until: str | None
    quiet: bool


class Reach(TypedDict):
    status: ShownStatus | None
    # Why nothing rings for them now.
    away: Away | None
    # Null unless they are away until a known time.
    back_at: str | None
    allows_urgent: bool


def reach_of(chosen: UserSettings) -> Reach:
    # It decides nothing, so it need not ask Redis for the time.
    person, now = Availability.of(chosen), to_ms(timezone.now())
    status, back = person.status_at(now), person.back_at(now)
    return Reach(
        status=_shown(status) if status else None,
        away=None if back == now else _why_away(person, now),
        back_at=iso(back) if back and back != now else None,
        allows_urgent=person.allows_urgent,
    )


def _shown(status: Status) -> ShownStatus:
    until = iso(status.until_ms) if status.until_ms else None
    return ShownStatus(text=status.text, emoji=status.emoji, until=until, quiet=status.quiet)


def _why_away(person: Availability, now: int) -> Away:
    hours = person.hours
    if hours.is_open(now):
        return "quiet"
    return "day_off" if hours.off_until(hours.date_at(now)) else "outside_hours"
