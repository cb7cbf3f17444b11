"""Routes for a chat's members, and for blocking."""

from typing import Literal, NotRequired

from ninja import Query, Router
from pydantic import Field
from typing_extensions import TypedDict

from chat.identity.people import Person, person_of
from chat.rooms import member_list, membership, roles
from chat.rooms.member_list import Member
from chat.schemas import DONE, ApiRequest, Done, Id, Input

router = Router(tags=["Chats"])


class MemberQuery(Input):
    q: str = Field(default="", max_length=200)
    offset: Id = 0
    limit: int = Field(default=50, ge=1, le=200)


class NewMember(Input):
    username: str


class NewMembers(Input):
    add: list[str] = Field(min_length=1, max_length=500)


class RoleChange(Input):
    role: Literal["owner", "admin", "member"]


class Members(TypedDict):
    members: list[Member]
    total: NotRequired[int]


class Dependents(TypedDict):
    dependents: list[str]


@router.get("/chats/{chat_id}/members", response=Members)
def list_members(request: ApiRequest, chat_id: Id, query: Query[MemberQuery]) -> Members:
    """Everyone, by username. With any parameter: one page, by match and role, and the `total`."""
    if not request.GET.keys() & MemberQuery.model_fields.keys():
        return Members(members=member_list.everyone(request.auth, chat_id))
    members, total = member_list.page(
        request.auth, chat_id, query.q, offset=query.offset, limit=query.limit
    )
    return Members(members=members, total=total)


@router.post("/chats/{chat_id}/members", response=Person)
def add_member(request: ApiRequest, chat_id: Id, data: NewMember) -> Person:
    """To join a public channel, give your own name."""
    return person_of(membership.add(request.auth, chat_id, data.username)[0])


@router.patch("/chats/{chat_id}/members", response=Done)
def add_members(request: ApiRequest, chat_id: Id, data: NewMembers) -> Done:
    """Adds all the usernames in `add`, or none of them."""
    membership.add(request.auth, chat_id, *data.add)
    return DONE


@router.patch("/chats/{chat_id}/members/{username}", response=Done)
def change_role(request: ApiRequest, chat_id: Id, username: str, data: RoleChange) -> Done:
    roles.set_role(request.auth, chat_id, username, data.role)
    return DONE


@router.delete("/chats/{chat_id}/members/{username}", response=Done)
def remove_member(request: ApiRequest, chat_id: Id, username: str) -> Done:
    membership.remove(request.auth, chat_id, username)
    return DONE


@router.get("/chats/{chat_id}/members/{username}/dependents", response=Dependents)
def list_member_dependents(request: ApiRequest, chat_id: Id, username: str) -> Dependents:
    """The webhooks, bots and invite links that stop here if this member leaves, in words."""
    return Dependents(dependents=member_list.what_stops_without(request.auth, chat_id, username))


@router.put("/me/blocks/{username}", response=Done)
def block(request: ApiRequest, username: str) -> Done:
    membership.set_blocked(request.auth, username, blocked=True)
    return DONE


@router.delete("/me/blocks/{username}", response=Done)
def unblock(request: ApiRequest, username: str) -> Done:
    membership.set_blocked(request.auth, username, blocked=False)
    return DONE
