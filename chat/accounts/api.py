"""Routes for accounts and settings."""

from typing import Annotated, Literal

from django.http import HttpRequest
from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.accounts import credentials, people, preferences, signup
from chat.accounts.addresses import client_network
from chat.accounts.people import Person
from chat.models import User, UserSettings
from chat.models.user import MAX_HISTORY_VALUE
from chat.web.schemas import ApiRequest, Input

router = Router(tags=["Accounts"])


class NewUser(Input):
    username: str
    password: str = Field(max_length=1024)
    invitation: str = ""


class CreatedUser(TypedDict):
    id: int
    username: str
    token: str


class People(TypedDict):
    users: list[Person]


class Me(Person):
    is_staff: bool


class HistorySetting(TypedDict):
    type: Literal["count", "age"]
    value: Annotated[int, Field(ge=1, le=MAX_HISTORY_VALUE, strict=True)]


class Settings(TypedDict):
    time_zone: str
    history: HistorySetting | None
    language: str
    theme: str
    email_notices: bool


class SettingsChange(Input):
    time_zone: str = ""
    history: HistorySetting | None = None
    language: Literal["", "en", "ru"] = ""
    theme: Literal["", "light", "dark"] = ""
    email_notices: bool = True


@router.post("/users", response=CreatedUser, auth=None)
def create_user(request: HttpRequest, data: NewUser) -> CreatedUser:
    network = client_network(request)
    user = signup.sign_up(data.username, data.password, secret=data.invitation, network=network)
    token = credentials.issue_token(user, "sign-up")
    return CreatedUser(id=user.pk, username=user.username, token=token)


@router.get("/users", response=People)
def find_users(request: ApiRequest, q: str = "") -> People:
    return People(users=people.suggest(q))


@router.get("/me", response=Me)
def get_me(request: ApiRequest) -> Me:
    return me_of(User.objects.get(pk=request.auth.id))


@router.get("/me/settings", response=Settings)
def get_settings(request: ApiRequest) -> Settings:
    return _present(UserSettings.of(request.auth.id))


@router.patch("/me/settings", response=Settings)
def change_settings(request: ApiRequest, data: SettingsChange) -> Settings:
    changes = data.model_dump(exclude_unset=True)
    if "history" in changes:
        history = changes.pop("history") or {"type": "", "value": None}
        changes |= {"history_type": history["type"], "history_value": history["value"]}
    return _present(preferences.update(request.auth, **changes))


def me_of(user: User) -> Me:
    return Me(**people.person_of(user), is_staff=user.is_staff)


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
    )
