"""Joining, leaving, who takes over, and blocking."""

from collections.abc import Collection, Sequence
from functools import partial

from django.db import transaction
from django.db.models import Case, Q, When
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat import signals
from chat.errors import Forbidden, Invalid, NotFound
from chat.identity import people
from chat.identity.actor import Actor
from chat.identity.visibility import public_channels_for, refuse_guest
from chat.models import Block, Chat, ChatMember, User
from chat.rooms import access, audited, projection
from chat.storage import events

Role = ChatMember.Role
MAY_OWN = Q(user__is_active=True, user__is_bot=False, user__is_guest=False)
BY_RANK = Case(When(role=Role.OWNER, then=0), When(role=Role.ADMIN, then=1), default=2)


@transaction.atomic
def enrol(chat_id: int, user_ids: Collection[int], *, owner_id: int | None = None) -> None:
    """Adds people together, asking nobody's permission. Present members stay as they are."""
    chat = access.lock(chat_id)
    present = set(chat.members.filter(user__in=user_ids).values_list("user_id", flat=True))
    if joining := [user_id for user_id in dict.fromkeys(user_ids) if user_id not in present]:
        ChatMember.objects.bulk_create(
            ChatMember(chat=chat, user_id=id_, role=Role.OWNER if id_ == owner_id else Role.MEMBER)
            for id_ in joining
        )
        audited.record_joining(chat, joining)
        follow_members(chat_id, joining)


@transaction.atomic
def let_in(chat_id: int, users: Sequence[User]) -> None:
    """Like `enrol`, but the first person to enter a chat that everybody has left owns it."""
    members = access.lock(chat_id).members
    in_charge = members.filter(Q(role=Role.OWNER) | MAY_OWN)
    first_person = next((user.pk for user in users if not (user.is_bot or user.is_guest)), None)
    owner_id = None if in_charge.exists() else first_person
    enrol(chat_id, [user.pk for user in users], owner_id=owner_id)


@transaction.atomic
def add(actor: Actor, chat_id: int, *usernames: str) -> list[User]:
    """All of them or none. Guests aside, any member may add somebody, or join a public channel."""
    users = people.find_all_active(actor, usernames)
    # The users' rows before the chat's, as deactivating takes them: the other order can deadlock.
    list(User.objects.select_for_update().filter(pk__in=[user.pk for user in users]).order_by("pk"))
    chat = access.lock(chat_id)
    adds_others = [user.pk for user in users] != [actor.id]
    if adds_others or not public_channels_for(actor).filter(pk=chat_id).exists():
        access.membership(actor, chat_id)
    if adds_others:
        refuse_guest(actor)
    require_changeable(chat)
    access.require_open(chat)
    require_not_blocked_by(actor, users)
    let_in(chat_id, users)
    return users


@transaction.atomic
def remove(actor: Actor, chat_id: int, username: str) -> None:
    chat = access.lock(chat_id)
    access.membership(actor, chat_id)
    require_changeable(chat)
    member = member_called(actor, chat, username)
    if member.user_id != actor.id:
        require = access.require_manager if member.role == Role.MEMBER else access.require_owner
        remover = require(actor, chat_id)
        if not audited.lists_members(chat):
            what = gettext_noop("Removed %(name)s")
            access.audit_staff(actor, remover, what, name=member.user.username)
    dismiss(member)


@transaction.atomic
def dismiss(member: ChatMember) -> None:
    """Removes a member. An owner's place goes to the longest-serving admin, or else member."""
    chat = access.lock(member.chat_id)
    member.delete()
    if member.role == Role.OWNER and (heir := successor(chat.pk, member.user_id)):
        hand_over(chat.pk, heir.pk)


def successor(chat_id: int, leaver_id: int, wanted: User | None = None) -> User | None:
    """Who takes on what a leaver had in a chat: `wanted` if in it, else its most senior person."""
    members = ChatMember.objects.filter(MAY_OWN, chat=chat_id)
    others = members.exclude(user=leaver_id).select_related("user")
    chosen = others.filter(user=wanted).first() or others.order_by(BY_RANK, "pk").first()
    return chosen.user if chosen else None


@transaction.atomic
def hand_over(chat_id: int, user_id: int) -> None:
    """Makes the user the owner, a member first if need be. The former owner becomes an admin."""
    enrol(chat_id, [user_id])
    members = ChatMember.objects.filter(chat=chat_id)
    if not members.filter(user=user_id, role=Role.OWNER).exists():
        audited.record_role(access.lock(chat_id), [user_id], Role.OWNER)
    members.filter(role=Role.OWNER).update(role=Role.ADMIN)
    members.filter(user=user_id).update(role=Role.OWNER)
    announce_change(chat_id)


def set_blocked(actor: Actor, username: str, *, blocked: bool) -> None:
    user = people.find(actor, username)
    if user.pk == actor.id:
        raise Invalid(_("You cannot block yourself."))
    if blocked:
        Block.objects.get_or_create(blocker_id=actor.id, blocked=user)
    else:
        Block.objects.filter(blocker=actor.id, blocked=user).delete()


def require_not_blocked_by(actor: Actor, users: Collection[User]) -> None:
    blocks = Block.objects.filter(blocker__in=users, blocked=actor.id)
    if names := blocks.values_list("blocker__username", flat=True):
        texts = [_("%(name)s has blocked you.") % {"name": name} for name in names]
        raise Forbidden(" ".join(texts), code="blocked")


def follow_members(chat_id: int, user_ids: Collection[int]) -> None:
    projection.follow_change(chat_id, user_ids)
    announce_change(chat_id)
    transaction.on_commit(partial(signals.members_changed.send, ChatMember, chat_id=chat_id))


def announce_change(chat_id: int) -> None:
    transaction.on_commit(partial(events.tell_chat, chat_id, {"type": "chat_changed"}))


def require_changeable(chat: Chat) -> None:
    if chat.has_fixed_members:
        raise Invalid(_("Nobody can join or leave this chat. Start a group instead."))


def member_called(actor: Actor, chat: Chat, username: str) -> ChatMember:
    member = chat.members.filter(user=people.find(actor, username)).first()
    if member is None:
        raise NotFound(_("%(name)s is not in this chat.") % {"name": username})
    return member
