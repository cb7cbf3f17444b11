"""Keeps Redis in step with chats, however they change: by an action, in admin or in a shell."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_migrate, post_save, pre_delete, pre_save
from django.dispatch import receiver

from chat import signals
from chat.history.trim import erase
from chat.models import Block, Chat, ChatMember, User
from chat.rooms import projection
from chat.rooms.membership import announce_change, follow_members
from chat.rooms.roles import demote


@receiver(pre_save, sender=ChatMember)
def end_replaced_membership(instance: ChatMember, **_: object) -> None:
    """An edit that gives a row another user or chat is a removal as well as a join."""
    stored = ChatMember.objects.filter(pk=instance.pk)
    stored.exclude(chat=instance.chat_id, user=instance.user_id).delete()


@receiver(post_save, sender=ChatMember)
def follow_saved_member(instance: ChatMember, **_: object) -> None:
    follow_members(instance.chat_id, [instance.user_id])


@receiver(post_delete, sender=ChatMember)
def follow_deleted_member(instance: ChatMember, origin: object, **_: object) -> None:
    if getattr(origin, "model", type(origin)) is not Chat:
        follow_members(instance.chat_id, [instance.user_id])


@receiver(post_save, sender=Chat)
def follow_chat(instance: Chat, created: bool, **_: object) -> None:
    if not created:
        projection.follow_change(instance.pk)
        announce_change(instance.pk)


@receiver(pre_delete, sender=Chat)
def ask_before_deleting(instance: Chat, **_: object) -> None:
    signals.chat_deleting.send(Chat, chat=instance)


@receiver(post_delete, sender=Chat)
def follow_deleted_chat(instance: Chat, **_: object) -> None:
    projection.project(instance.pk, grant=False)
    transaction.on_commit(partial(signals.chat_deleted.send_robust, Chat, chat_id=instance.pk))
    transaction.on_commit(partial(erase, instance.pk))


@receiver([post_save, post_delete], sender=Block)
def follow_block(instance: Block, **_: object) -> None:
    chats = Chat.objects.filter(kind=Chat.Kind.DIRECT, members__user=instance.blocker_id)
    for chat in chats.filter(members__user=instance.blocked_id):
        projection.follow_change(chat.pk)
        announce_change(chat.pk)


@receiver(pre_save, sender=User)
def compare_standing(instance: User, **_: object) -> None:
    stored = User.objects.filter(pk=instance.pk).values_list("is_active", "is_guest")
    was_active, was_guest = stored.first() or (instance.is_active, instance.is_guest)
    instance.activity_changed = was_active != instance.is_active
    instance.guest_changed = was_guest != instance.is_guest


@receiver(post_save, sender=User)
def relieve_guest_of_channels(instance: User, **_: object) -> None:
    if instance.guest_changed and instance.is_guest:
        in_channels = instance.memberships.filter(chat__kind=Chat.Kind.CHANNEL)
        for member in in_channels.exclude(role=ChatMember.Role.MEMBER).order_by("chat_id"):
            demote(member)


@receiver(post_save, sender=User)
def follow_activity(instance: User, **_: object) -> None:
    if instance.activity_changed:
        for chat_id in instance.memberships.order_by("chat_id").values_list("chat_id", flat=True):
            follow_members(chat_id, [instance.pk])


@receiver(post_save, sender=User)
def close_direct_chats(instance: User, **_: object) -> None:
    if instance.is_erased:
        for chat_id in _direct_chat_ids(user=instance):
            projection.follow_change(chat_id)
            announce_change(chat_id)


@receiver(post_migrate)
def close_direct_chats_on_upgrade(sender: Any, plan: Any = (), **_: object) -> None:
    """Release 1.0 left a chat with a deleted account open for writing."""
    applied = {(step.app_label, step.name) for step, backwards in plan if not backwards}
    if (sender.label, "0003_stopped_bots_and_browser_language") in applied:
        for chat_id in _direct_chat_ids(user__is_erased=True):
            projection.project(chat_id, grant=False)


def _direct_chat_ids(**of_member: object) -> list[int]:
    members = ChatMember.objects.filter(chat__kind=Chat.Kind.DIRECT, **of_member)
    return list(members.order_by("chat_id").values_list("chat_id", flat=True))
