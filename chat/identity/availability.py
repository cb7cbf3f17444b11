"""Whether a person may be disturbed: their hours, their days off and their status together."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, time
from typing import Self

from chat.identity.hours import EVERY_DAY, Hours
from chat.models import UserSettings
from chat.storage.clock import to_ms


@dataclass(frozen=True)
class Status:
    text: str
    emoji: str
    until_ms: int | None
    quiet: bool


@dataclass(frozen=True)
class Availability:
    hours: Hours
    # As it was last set: it may have ended.
    status: Status | None = None
    allows_urgent: bool = True

    @classmethod
    def of(cls, chosen: UserSettings) -> Self:
        return cls(_hours(chosen), _status(chosen), chosen.allow_urgent)

    def status_at(self, at_ms: int) -> Status | None:
        status = self.status
        return status if status and (status.until_ms is None or at_ms < status.until_ms) else None

    def is_available(self, at_ms: int) -> bool:
        return self.back_at(at_ms) == at_ms

    def back_at(self, at_ms: int) -> int | None:
        """`at_ms` itself if they are available then, and None under a quiet status with no end."""
        status = self.status_at(at_ms)
        if status and status.quiet:
            return None if status.until_ms is None else self.hours.next_open(status.until_ms)
        return self.hours.next_open(at_ms)


def availability_of(user_id: int) -> Availability:
    return Availability.of(UserSettings.of(user_id))


def availability_of_all(user_ids: Collection[int]) -> dict[int, Availability]:
    stored = UserSettings.objects.in_bulk(user_ids)
    defaults = Availability.of(UserSettings())
    return {id_: Availability.of(stored[id_]) if id_ in stored else defaults for id_ in user_ids}


def _hours(chosen: UserSettings) -> Hours:
    days_off = tuple(
        (date.fromisoformat(first), date.fromisoformat(last)) for first, last in chosen.days_off
    )
    days = frozenset(chosen.work_days) or EVERY_DAY
    return Hours(
        chosen.zone, days, chosen.work_start or time(), chosen.work_end or time(), days_off
    )


def _status(chosen: UserSettings) -> Status | None:
    if not (chosen.status_text or chosen.status_emoji or chosen.status_quiet):
        return None
    until_ms = to_ms(chosen.status_until) if chosen.status_until else None
    return Status(chosen.status_text, chosen.status_emoji, until_ms, chosen.status_quiet)
