"""Who is in a chat."""

from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Coalesce, NullIf

from chat.identity import people, presence
from chat.identity.actor import Actor
from chat.identity.people import Person, person_of
from chat.models import ChatMember
from chat.rooms import access, dependents
from chat.rooms.membership import BY_RANK, member_called

BY_NAME = Coalesce(NullIf("user__display_name", Value("")), "user__username")


class Member(Person):
    role: str
    online: bool


def everyone(actor: Actor, chat_id: int) -> list[Member]:
    return _present(_active_members(actor, chat_id).order_by("user__username"))


def page(
    actor: Actor, chat_id: int, typed: str, *, offset: int, limit: int
) -> tuple[list[Member], int]:
    """Some of those with the typed text in a name, and how many of them there are in all."""
    text = typed.strip().removeprefix("@")
    named = Q(user__username__icontains=text) | Q(user__display_name__icontains=text)
    found = _active_members(actor, chat_id).filter(named)
    ordered = found.order_by(people.closeness(text, "user__"), BY_RANK, BY_NAME, "pk")
    return _present(ordered[offset : offset + limit]), found.count()


def what_stops_without(actor: Actor, chat_id: int, username: str) -> list[str]:
    """For the member, and for those who may remove them."""
    member = member_called(actor, access.membership(actor, chat_id).chat, username)
    if member.user_id != actor.id:
        access.require_manager(actor, chat_id)
    return [one.description for one in dependents.of(member.user, chat_id)]


def _active_members(actor: Actor, chat_id: int) -> QuerySet[ChatMember]:
    members = access.membership(actor, chat_id).chat.members
    return members.filter(user__is_active=True).select_related("user")


def _present(members: QuerySet[ChatMember]) -> list[Member]:
    online = presence.online([member.user_id for member in members])
    return [
        Member(**person_of(member.user), role=member.role, online=member.user_id in online)
        for member in members
    ]
