"""Copies who may read and write a chat from MySQL, which is the truth, into a Redis set."""

from collections.abc import Collection
from functools import partial

from django.db import transaction

from chat.history import rights
from chat.models import Block, Chat


def follow_change(chat_id: int, user_ids: Collection[int] | None = None) -> None:
    """Revokes at once, and grants once MySQL has committed: a crash between leaves no access."""
    project(chat_id, user_ids, grant=False)
    transaction.on_commit(partial(project, chat_id, user_ids))


def project(chat_id: int, user_ids: Collection[int] | None = None, *, grant: bool = True) -> None:
    """For everyone, or only for `user_ids`, which spares a join the cost of a large channel."""
    with transaction.atomic():
        chat = Chat.objects.select_for_update().filter(pk=chat_id).first()
        if user_ids is not None and not rights.is_built(chat_id):
            user_ids = None
        due = dict.fromkeys(user_ids or (), "") | (rights_in(chat, user_ids) if chat else {})
        personal = chat.kind != Chat.Kind.CHANNEL if chat else None
        rights.store(chat_id, due, grant=grant, whole=user_ids is None, personal=personal)


def rights_in(chat: Chat, user_ids: Collection[int] | None = None) -> dict[int, str]:
    members = chat.members.filter(user__is_active=True)
    if user_ids is not None:
        members = members.filter(user__in=user_ids)
    letters = "r" if chat.archived or is_blocked(chat) or has_deleted_peer(chat) else "rw"
    return dict.fromkeys(members.values_list("user_id", flat=True), letters)


def is_blocked(chat: Chat) -> bool:
    if chat.kind != Chat.Kind.DIRECT:
        return False
    people = chat.members.values("user")
    return Block.objects.filter(blocker__in=people, blocked__in=people).exists()


def has_deleted_peer(chat: Chat) -> bool:
    return chat.kind == Chat.Kind.DIRECT and chat.members.filter(user__is_erased=True).exists()
