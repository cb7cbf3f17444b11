"""Routes for chats and their members."""

from typing import Literal

from ninja import Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.identity.people import Person, person_of
from chat.rooms import actions, listing, membership
from chat.rooms.listing import ChatSummary, Member, PublicChannel
from chat.schemas import DONE, ApiRequest, Done, Id, Input

router = Router(tags=["Chats"])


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


class NewMember(Input):
    username: str


class RoleChange(Input):
    role: Literal["owner", "admin", "member"]


class Chats(TypedDict):
    chats: list[ChatSummary]


class Channels(TypedDict):
    channels: list[PublicChannel]


class Members(TypedDict):
    members: list[Member]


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


@router.get("/chats/{chat_id}/members", response=Members)
def list_members(request: ApiRequest, chat_id: Id) -> Members:
    return Members(members=listing.members_of(request.auth, chat_id))


@router.post("/chats/{chat_id}/members", response=Person)
def add_member(request: ApiRequest, chat_id: Id, data: NewMember) -> Person:
    """To join a public channel, give your own name."""
    return person_of(membership.add(request.auth, chat_id, data.username))


@router.patch("/chats/{chat_id}/members/{username}", response=Done)
def change_role(request: ApiRequest, chat_id: Id, username: str, data: RoleChange) -> Done:
    membership.set_role(request.auth, chat_id, username, data.role)
    return DONE


@router.delete("/chats/{chat_id}/members/{username}", response=Done)
def remove_member(request: ApiRequest, chat_id: Id, username: str) -> Done:
    membership.remove(request.auth, chat_id, username)
    return DONE


@router.put("/me/blocks/{username}", response=Done)
def block(request: ApiRequest, username: str) -> Done:
    membership.set_blocked(request.auth, username, blocked=True)
    return DONE


@router.delete("/me/blocks/{username}", response=Done)
def unblock(request: ApiRequest, username: str) -> Done:
    membership.set_blocked(request.auth, username, blocked=False)
    return DONE
