"""Puts roles, and who gets into a private chat, on the audit trail, however they change."""

from collections.abc import Collection

from django.db.models.signals import post_delete, pre_save
from django.dispatch import receiver
from django.utils.translation import gettext_noop

from chat.identity import audit
from chat.identity.audit import Kind
from chat.models import Chat, ChatMember, User

ROLES: dict[str, str] = {
    ChatMember.Role.OWNER: gettext_noop("Handed the channel over to %(name)s"),
    ChatMember.Role.ADMIN: gettext_noop("Made %(name)s an admin of the channel"),
    ChatMember.Role.MEMBER: gettext_noop("Made %(name)s an ordinary member"),
}


def lists_members(chat: Chat) -> bool:
    """Anybody may enter a public channel, and nobody a direct chat."""
    return chat.private and not chat.has_fixed_members


def record_joining(chat: Chat, user_ids: Collection[int]) -> None:
    if lists_members(chat):
        what = gettext_noop("Added %(names)s")
        audit.record(None, Kind.MEMBERSHIP, what, chat, names=_names(user_ids))


def record_role(chat: Chat, user_ids: Collection[int], role: str) -> None:
    if user_ids:
        audit.record(None, Kind.ROLE, ROLES[role], chat, name=_names(user_ids))


@receiver(pre_save, sender=ChatMember)
def record_saved_member(instance: ChatMember, **_: object) -> None:
    same = ChatMember.objects.filter(chat=instance.chat_id, user=instance.user_id)
    stored = same.filter(pk=instance.pk).first()
    if stored is None:
        record_joining(instance.chat, [instance.user_id])
    if instance.role != (stored.role if stored else ChatMember.Role.MEMBER):
        record_role(instance.chat, [instance.user_id], instance.role)


@receiver(post_delete, sender=ChatMember)
def record_leaving(instance: ChatMember, origin: object, **_: object) -> None:
    if getattr(origin, "model", type(origin)) is not Chat and lists_members(instance.chat):
        what = gettext_noop("Removed %(name)s")
        audit.record(None, Kind.MEMBERSHIP, what, instance.chat, name=_names([instance.user_id]))


@receiver(pre_save, sender=Chat)
def record_privacy(instance: Chat, **_: object) -> None:
    was_opposite = Chat.objects.filter(pk=instance.pk, private=not instance.private)
    if instance.pk is None or not was_opposite.exists():
        return
    if instance.private:
        what = gettext_noop("Made the channel private. In it: %(names)s")
        names = _names(instance.members.values_list("user_id", flat=True))
        audit.record(None, Kind.MEMBERSHIP, what, instance, names=names)
    else:
        audit.record(None, Kind.MEMBERSHIP, gettext_noop("Made the channel public"), instance)


@receiver(post_delete, sender=Chat)
def record_deleted_chat(instance: Chat, **_: object) -> None:
    if instance.kind != Chat.Kind.SAVED:
        audit.record(None, Kind.CHAT, gettext_noop("Deleted the chat"), instance)


def _names(user_ids: Collection[int]) -> str:
    users = User.objects.filter(pk__in=user_ids).order_by("username")
    return ", ".join(users.values_list("username", flat=True))
