"""Routes for the caller's own settings."""

from typing import Annotated, Literal

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.accounts import preferences, working_hours
from chat.accounts.working_hours import DaysOff, WeeklyHours
from chat.models import UserSettings
from chat.models.user import MAX_HISTORY_VALUE
from chat.schemas import ApiRequest, Input

router = Router(tags=["Accounts"])


class HistorySetting(TypedDict):
    type: Literal["count", "age"]
    value: Annotated[int, Field(ge=1, le=MAX_HISTORY_VALUE, strict=True)]


class Settings(TypedDict):
    time_zone: str
    history: HistorySetting | None
    language: str
    theme: str
    email_notices: bool
    hours: WeeklyHours | None
    days_off: list[DaysOff]
    allow_urgent: bool


class SettingsChange(Input):
    time_zone: str = ""
    history: HistorySetting | None = None
    language: Literal["", "en", "ru"] = ""
    theme: Literal["", "light", "dark"] = ""
    email_notices: bool = True
    hours: WeeklyHours | None = Field(default=None, description="`null`: at any hour.")
    days_off: list[DaysOff] = []
    allow_urgent: bool = True


@router.get("/me/settings", response=Settings)
def get_settings(request: ApiRequest) -> Settings:
    return _present(UserSettings.of(request.auth.id))


@router.patch("/me/settings", response=Settings)
def change_settings(request: ApiRequest, data: SettingsChange) -> Settings:
    changes = data.model_dump(exclude_unset=True)
    if "history" in changes:
        history = changes.pop("history") or {"type": "", "value": None}
        changes |= {"history_type": history["type"], "history_value": history["value"]}
    if "hours" in changes:
        changes |= working_hours.hours_as_stored(changes.pop("hours"))
    if "days_off" in changes:
        changes["days_off"] = working_hours.days_off_as_stored(data.days_off)
    return _present(preferences.update(request.auth, **changes))


def _present(settings: UserSettings) -> Settings:
    history = None
    if settings.history_type and settings.history_value:
        by_age = settings.history_type == UserSettings.HistoryType.AGE
        history = HistorySetting(type="age" if by_age else "count", value=settings.history_value)
    return Settings(
        time_zone=settings.time_zone,
        history=history,
        language=settings.language,
        theme=settings.theme,
        email_notices=settings.email_notices,
        hours=working_hours.hours_of(settings),
        days_off=working_hours.days_off_of(settings),
        allow_urgent=settings.allow_urgent,
    )
