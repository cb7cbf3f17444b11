"""Routes for chats."""

from typing import Literal

from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.rooms import actions, listing, member_api, twins
from chat.rooms.listing import ChatSummary, PublicChannel
from chat.schemas import DONE, ApiRequest, Done, Id, Input

router = Router(tags=["Chats"])
router.add_router("", member_api.router)


class NewChat(Input):
    kind: Literal["direct", "channel", "group", "saved"]
    members: list[str] = Field(default=[], max_length=5000)
    title: str | None = None
    topic: str | None = None
    private: bool | None = None


class ChatChange(Input):
    title: str = ""
    topic: str = ""
    private: bool = False
    archived: bool = False
    muted: bool = False


class PlannedChat(Input):
    title: str = ""
    members: list[str] = []


class Chats(TypedDict):
    chats: list[ChatSummary]


class Channels(TypedDict):
    channels: list[PublicChannel]


class Twin(TypedDict):
    id: int
    topic: str
    archived: bool


class Twins(TypedDict):
    chats: list[Twin]


@router.get("/chats", response=Chats)
def list_chats(request: ApiRequest) -> Chats:
    return Chats(chats=listing.chats_of(request.auth))


@router.post("/chats", response=ChatSummary)
def create_chat(request: ApiRequest, data: NewChat) -> ChatSummary:
    """A direct or a saved chat that exists already is returned as it is."""
    actor = request.auth
    match data.kind:
        case "direct":
            chat = actions.open_direct(actor, data.members)
        case "group":
            chat = actions.create_group(actor, data.members)
        case "saved":
            chat = actions.saved_chat(actor.id)
        case "channel":
            title, topic, private = data.title or "", data.topic or "", bool(data.private)
            chat = actions.create_channel(actor, title, data.members, private=private, topic=topic)
    return listing.one_chat(actor, chat.pk)


@router.get("/similar-chats", response=Twins)
def find_similar_chats(request: ApiRequest, planned: Query[PlannedChat]) -> Twins:
    """The channels with this `title`, or else the caller's groups of exactly these `members`."""
    if planned.title:
        found = twins.of_channel(request.auth, planned.title)
    else:
        found = twins.of_group(request.auth, planned.members)
    return Twins(chats=[Twin(id=one.pk, topic=one.topic, archived=one.archived) for one in found])


@router.get("/channels", response=Channels)
def browse_channels(request: ApiRequest, q: str = "") -> Channels:
    return Channels(channels=listing.public_channels(request.auth, q))


@router.get("/chats/{chat_id}", response=ChatSummary)
def get_chat(request: ApiRequest, chat_id: Id) -> ChatSummary:
    return listing.one_chat(request.auth, chat_id)


@router.patch("/chats/{chat_id}", response=ChatSummary)
def change_chat(request: ApiRequest, chat_id: Id, data: ChatChange) -> ChatSummary:
    """`muted` is the caller's own; the rest is for the chat's owner and admins."""
    if changes := data.model_dump(exclude_unset=True, exclude={"muted"}):
        actions.update(request.auth, chat_id, **changes)
    if "muted" in data.model_fields_set:
        actions.set_muted(request.auth, chat_id, muted=data.muted)
    return listing.one_chat(request.auth, chat_id)


@router.delete("/chats/{chat_id}", response=Done)
def delete_chat(request: ApiRequest, chat_id: Id) -> Done:
    actions.delete(request.auth, chat_id)
    return DONE
