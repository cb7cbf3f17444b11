"""Who may do what in a chat. A yes comes from Redis; a no is checked in MySQL and explained."""

from collections.abc import Callable
from typing import TypeVar

from django.utils.translation import gettext as _

from chat.errors import Forbidden, NotFound
from chat.history import rights
from chat.identity import audit
from chat.identity.actor import Actor
from chat.identity.visibility import public_channels_for
from chat.models import Chat, ChatMember
from chat.rooms import projection
from chat.storage.scripts import Refused

Result = TypeVar("Result")


def checked(actor: Actor, chat_id: int, call: Callable[[], Result], *, write: bool) -> Result:
    """Runs `call`, whose script checks access in the same step as its work."""
    try:
        return call()
    except Refused:
        _explain_or_heal(actor, chat_id, write=write)
    try:
        return call()
    except Refused:
        raise no_such_chat() from None


def require_reader(actor: Actor, chat_id: int) -> None:
    if not rights.may_read(chat_id, actor.id):
        _explain_or_heal(actor, chat_id, write=False)


def require_writer(actor: Actor, chat_id: int) -> None:
    if not rights.may_write(chat_id, actor.id):
        _explain_or_heal(actor, chat_id, write=True)


def readable_chat_ids(user_id: int) -> list[int]:
    """Both stores must agree, because a revocation reaches Redis before MySQL commits it."""
    chat_ids = list(ChatMember.objects.filter(user=user_id).values_list("chat_id", flat=True))
    granted = rights.readable(user_id, chat_ids)
    if doubtful := [chat_id for chat_id in chat_ids if chat_id not in granted]:
        for chat_id in doubtful:
            projection.project(chat_id, [user_id])
        granted += rights.readable(user_id, doubtful)
    return granted


def membership(actor: Actor, chat_id: int) -> ChatMember:
    members = ChatMember.objects.select_related("chat")
    member = members.filter(chat=chat_id, user=actor.id, user__is_active=True).first()
    if member:
        return member
    if public_channels_for(actor).filter(pk=chat_id).exists():
        raise Forbidden(_("Join this channel first."), code="not_a_member")
    raise no_such_chat()


def is_manager(actor: Actor, member: ChatMember) -> bool:
    """A channel's owner and admins manage it, and so does a site administrator who is in it."""
    if member.chat.has_fixed_members or (actor.is_guest and member.chat.kind == Chat.Kind.CHANNEL):
        return False
    return actor.is_staff or member.role != ChatMember.Role.MEMBER


def require_manager(actor: Actor, chat_id: int) -> ChatMember:
    member = membership(actor, chat_id)
    if not is_manager(actor, member):
        raise Forbidden(_("Only the owner and the admins of a channel can do this."))
    return member


def require_owner(actor: Actor, chat_id: int) -> ChatMember:
    member = membership(actor, chat_id)
    if not is_manager(actor, member) or not (actor.is_staff or member.role == member.Role.OWNER):
        raise Forbidden(_("Only the owner of a channel can do this."))
    return member


def audit_staff(actor: Actor, member: ChatMember, what: str, **details: audit.Detail) -> None:
    """What a site administrator does in somebody else's channel goes into the audit trail."""
    if actor.is_staff and member.role != ChatMember.Role.OWNER:
        audit.record(actor, audit.Kind.CHAT, what, member.chat, **details)


def require_open(chat: Chat) -> None:
    if chat.archived:
        raise Forbidden(_("This chat is archived."), code="archived")
    if projection.is_blocked(chat):
        raise Forbidden(_("One of you has blocked the other."), code="blocked")
    if projection.has_deleted_peer(chat):
        raise Forbidden(_("The other person's account is deleted."), code="deleted_account")


def lock(chat_id: int) -> Chat:
    """Whatever changes a chat or its members takes this first, inside a transaction."""
    chat = Chat.objects.select_for_update().filter(pk=chat_id).first()
    if chat is None:
        raise no_such_chat()
    return chat


def no_such_chat() -> NotFound:
    return NotFound(_("There is no such chat, or you are not in it."), code="unknown_chat")


def _explain_or_heal(actor: Actor, chat_id: int, *, write: bool) -> None:
    """If MySQL says yes after all, a crash or a lost key left Redis behind."""
    chat = membership(actor, chat_id).chat
    if write:
        require_open(chat)
    projection.project(chat_id, [actor.id])
    membership(actor, chat_id)  # Projecting waited for any removal that was under way.
