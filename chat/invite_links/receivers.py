from collections.abc import Iterator
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_save
from django.dispatch import receiver
from django.utils.translation import gettext

from chat import signals
from chat.history import invite_links
from chat.invite_links import actions
from chat.models import Chat, ChatMember, User
from chat.rooms import dependents
from chat.rooms.dependents import Dependent


@receiver(signals.chat_deleted)
def remove_links(chat_id: int, **_: object) -> None:
    invite_links.remove_all(chat_id)


@receiver(post_save, sender=ChatMember)
def revoke_on_demotion(instance: ChatMember, created: bool, **_: object) -> None:
    if not created:
        _revoke_unless_manager(pk=instance.pk)


@receiver(post_save, sender=User)
def revoke_with_site_rights(instance: User, created: bool, update_fields: Any, **_: object) -> None:
    if not (created or instance.is_staff) and "is_staff" in (update_fields or {"is_staff"}):
        _revoke_unless_manager(user=instance.pk)


def _revoke_unless_manager(**which: int) -> None:
    """A demoted maker's links have stopped already. This keeps a promotion from reviving them."""
    plain = ChatMember.objects.filter(role=ChatMember.Role.MEMBER, chat__kind=Chat.Kind.CHANNEL)

    def revoke() -> None:
        for member in plain.filter(user__is_staff=False, **which):
            invite_links.remove(member.chat_id, *actions.made_by(member))

    transaction.on_commit(revoke)


@dependents.finder
def _links_made(user: User, chat_id: int | None) -> Iterator[Dependent]:
    members = user.memberships.filter(chat__kind=Chat.Kind.CHANNEL).select_related("chat")
    if chat_id:
        members = members.filter(chat=chat_id)
    for member in members if user.is_staff else members.exclude(role=ChatMember.Role.MEMBER):
        if made := actions.made_by(member):
            text = gettext("Invite links to #%(title)s: %(count)d")
            revoke = partial(invite_links.remove, member.chat_id, *made)
            yield Dependent(text % {"title": member.chat.title, "count": len(made)}, end=revoke)
