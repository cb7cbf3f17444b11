"""Working hours and days off as people give them, and how their settings store them."""

from collections.abc import Sequence
from datetime import date, time, timedelta
from typing import Annotated, Any

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field
from typing_extensions import TypedDict

from chat.accounts import preferences
from chat.errors import Invalid
from chat.identity.actor import Actor
from chat.models import User, UserSettings

MAX_DAYS_OFF = 100
MAX_AHEAD = timedelta(days=5 * 366)
CLOCK = r"([01]?[0-9]|2[0-3]):[0-5][0-9]"

Weekday = Annotated[int, Field(ge=1, le=7, strict=True)]


class WeeklyHours(TypedDict):
    days: Annotated[list[Weekday], Field(min_length=1, max_length=7, description="Monday is 1.")]
    start: Annotated[str, Field(pattern=f"^{CLOCK}$")]
    end: Annotated[
        str,
        Field(pattern=f"^({CLOCK}|24:00)$", description="On the next day, unless after `start`."),
    ]


class DaysOff(TypedDict):
    first: date
    last: date


def clock_of(written: str) -> time:
    hour, minute = map(int, written.split(":"))
    return time(hour % 24, minute)


def hours_as_stored(hours: WeeklyHours | None) -> dict[str, Any]:
    return {
        "work_days": sorted(set(hours["days"])) if hours else [],
        "work_start": clock_of(hours["start"]) if hours else None,
        "work_end": clock_of(hours["end"]) if hours else None,
    }


def hours_of(chosen: UserSettings) -> WeeklyHours | None:
    if not chosen.work_days:
        return None
    return WeeklyHours(
        days=chosen.work_days, start=f"{chosen.work_start:%H:%M}", end=f"{chosen.work_end:%H:%M}"
    )


def days_off_as_stored(stretches: Sequence[DaysOff]) -> list[list[str]]:
    if len(stretches) > MAX_DAYS_OFF:
        text = _("You can list at most %(limit)d stretches of days off.")
        raise Invalid(text % {"limit": MAX_DAYS_OFF}, code="too_many_days_off")
    for one in stretches:
        if one["last"] < one["first"]:
            text = _("These days off end on %(last)s, before they begin on %(first)s.")
            raise Invalid(text % one, code="bad_days_off")
        if one["last"] > timezone.now().date() + MAX_AHEAD:
            raise Invalid(_("Days off can be at most five years ahead."), code="bad_days_off")
    pairs = {(one["first"], one["last"]) for one in stretches}
    return [[first.isoformat(), last.isoformat()] for first, last in sorted(pairs)]


def days_off_of(chosen: UserSettings) -> list[DaysOff]:
    return [
        DaysOff(first=date.fromisoformat(first), last=date.fromisoformat(last))
        for first, last in chosen.days_off
    ]


def coming_days_off(chosen: UserSettings) -> list[DaysOff]:
    return [one for one in days_off_of(chosen) if not _is_over(one, chosen)]


@transaction.atomic
def add_days_off(actor: Actor, stretch: DaysOff) -> None:
    """Those that are over make room."""
    chosen = _locked_settings(actor)
    stored = days_off_as_stored([*coming_days_off(chosen), stretch])
    if _is_over(stretch, chosen):
        raise Invalid(_("These days are over already."), code="bad_days_off")
    preferences.update(actor, days_off=stored)


@transaction.atomic
def remove_days_off(actor: Actor, stretch: DaysOff) -> None:
    others = [one for one in days_off_of(_locked_settings(actor)) if one != stretch]
    preferences.update(actor, days_off=days_off_as_stored(others))


def _locked_settings(actor: Actor) -> UserSettings:
    User.objects.select_for_update().get(pk=actor.id)
    return UserSettings.of(actor.id)


def _is_over(stretch: DaysOff, chosen: UserSettings) -> bool:
    """The last day's shift would have ended on the day after."""
    return timezone.localdate(timezone=chosen.zone) - stretch["last"] > timedelta(days=1)
