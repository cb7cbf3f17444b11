"""Routes for what the caller is told of, and on which devices."""

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from attention import checkup, choices, keywords
from attention.checkup import Checkup, Device
from attention.models import LONGEST_ENDPOINT, Preferences
from attention.push import subscriptions, vapid
from attention.rule import Level
from chat.identity.actor import not_logged_in
from chat.identity.authentication import credential_of
from chat.identity.credentials import Credential
from chat.rooms import access
from chat.schemas import DONE, ApiRequest, Done, Id, Input

router = Router(tags=["Notifications"])


class PushKey(TypedDict):
    key: str


class BrowserKeys(Input):
    p256dh: str = Field(max_length=200)
    auth: str = Field(max_length=200)


class NewSubscription(Input):
    endpoint: str = Field(max_length=LONGEST_ENDPOINT)
    keys: BrowserKeys


class NotificationSettings(TypedDict):
    keywords: list[str]
    show_text: bool


class NotificationSettingsChange(Input):
    keywords: list[str] = Field(default=[], max_length=keywords.MOST)
    show_text: bool = True


class ChatNotifications(TypedDict):
    level: Level


class LevelChange(Input):
    level: Level


@router.get("/push/key", response=PushKey)
def get_push_key(request: ApiRequest) -> PushKey:
    """The `applicationServerKey` to subscribe with, in base64url."""
    return PushKey(key=vapid.site_key().public)


@router.post("/me/push", response=Device)
def subscribe_to_push(request: ApiRequest, data: NewSubscription) -> Device:
    """Takes what `PushSubscription.toJSON()` gives. It ends with this login or token."""
    made = subscriptions.subscribe(
        _credential_of(request), data.endpoint, data.keys.p256dh, data.keys.auth
    )
    return checkup.device_of(made)


@router.get("/me/push", response=Checkup)
def list_push_devices(request: ApiRequest) -> Checkup:
    """With the reasons why a notification would not arrive now."""
    return checkup.checkup(request.auth)


@router.post("/me/push/test", response=Checkup)
def send_test_notification(request: ApiRequest) -> Checkup:
    """Each push service's answer follows as the event `push_tested`."""
    return checkup.send_test(request.auth)


@router.delete("/me/push/{device_id}", response=Done)
def unsubscribe_from_push(request: ApiRequest, device_id: Id) -> Done:
    subscriptions.unsubscribe(request.auth.id, device_id)
    return DONE


@router.get("/me/notifications", response=NotificationSettings)
def get_notification_settings(request: ApiRequest) -> NotificationSettings:
    return _present(choices.preferences_of(request.auth.id))


@router.patch("/me/notifications", response=NotificationSettings)
def change_notification_settings(
    request: ApiRequest, data: NotificationSettingsChange
) -> NotificationSettings:
    return _present(choices.set_preferences(request.auth, **data.model_dump(exclude_unset=True)))


@router.get("/chats/{chat_id}/notifications", response=ChatNotifications)
def get_notification_level(request: ApiRequest, chat_id: Id) -> ChatNotifications:
    return ChatNotifications(level=choices.level_of(access.membership(request.auth, chat_id)))


@router.put("/chats/{chat_id}/notifications", response=ChatNotifications)
def set_notification_level(
    request: ApiRequest, chat_id: Id, data: LevelChange
) -> ChatNotifications:
    """`nothing` is the chat's `muted`."""
    choices.set_level(request.auth, chat_id, data.level)
    return ChatNotifications(level=data.level)


def _credential_of(request: ApiRequest) -> Credential:
    credential = credential_of(request, request.session)
    if credential is None:
        raise not_logged_in()
    return credential


def _present(chosen: Preferences) -> NotificationSettings:
    return NotificationSettings(keywords=chosen.keywords, show_text=chosen.show_text)
