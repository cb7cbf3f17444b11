"""Giving and taking roles in a chat."""

from django.db import transaction
from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.identity import people
from chat.identity.actor import Actor
from chat.models import ChatMember, User
from chat.rooms import access
from chat.rooms.membership import Role, hand_over, member_called, successor


@transaction.atomic
def set_role(actor: Actor, chat_id: int, username: str, role: str) -> None:
    chat = access.lock(chat_id)
    access.require_owner(actor, chat_id)
    member = member_called(actor, chat, username)
    if role == Role.OWNER:
        hand_over(chat_id, find_new_owner(actor, username).pk)
    elif member.role == Role.OWNER:
        raise Invalid(_("Make somebody else the owner first."))
    elif role == Role.ADMIN and member.user.is_guest:
        raise _guest_cannot_manage()
    else:
        member.role = role
        member.save(update_fields=["role"])


@transaction.atomic
def demote(member: ChatMember) -> None:
    """To a plain member. An owner's place goes on as if they had left."""
    access.lock(member.chat_id)
    if member.role == Role.OWNER and (heir := successor(member.chat_id, member.user_id)):
        hand_over(member.chat_id, heir.pk)
    member.role = Role.MEMBER
    member.save(update_fields=["role"])


def find_new_owner(actor: Actor, username: str) -> User:
    user = people.find_active(actor, username)
    if user.is_bot:
        raise Invalid(_("A channel's owner must be a person."))
    if user.is_guest:
        raise _guest_cannot_manage()
    return user


def _guest_cannot_manage() -> Invalid:
    return Invalid(_("A guest cannot be the owner or an admin of a channel."))
