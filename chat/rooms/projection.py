"""Copies who may read and write a chat from MySQL, which is the truth, into a Redis set.

The set holds `r<user id>` and `w<user id>`, and `built` once it has been made whole.
"""

from collections.abc import Collection
from functools import partial

from django.db import transaction

from chat.models import Block, Chat
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

PROJECT = Script("chat/rooms/lua/project_access.lua", "write_when_full")


def follow_change(chat_id: int, user_ids: Collection[int] | None = None) -> None:
    """Revokes at once, and grants once MySQL has committed: a crash between leaves no access."""
    project(chat_id, user_ids, grant=False)
    transaction.on_commit(partial(project, chat_id, user_ids))


def project(chat_id: int, user_ids: Collection[int] | None = None, *, grant: bool = True) -> None:
    """For everyone, or only for `user_ids`, which spares a join the cost of a large channel."""
    with transaction.atomic():
        chat = Chat.objects.select_for_update().filter(pk=chat_id).first()
        if user_ids is not None and not is_built(chat_id):
            user_ids = None
        rights = dict.fromkeys(user_ids or (), "") | (rights_in(chat, user_ids) if chat else {})
        pairs = (part for pair in rights.items() for part in pair)
        PROJECT(keys.chat(chat_id), [chat_id, int(grant), int(user_ids is None), *pairs])


def is_built(chat_id: int) -> bool:
    return bool(redis().sismember(keys.chat(chat_id).access, "built"))


def rights_in(chat: Chat, user_ids: Collection[int] | None = None) -> dict[int, str]:
    members = chat.members.filter(user__is_active=True)
    if user_ids is not None:
        members = members.filter(user__in=user_ids)
    rights = "r" if chat.archived or is_blocked(chat) else "rw"
    return dict.fromkeys(members.values_list("user_id", flat=True), rights)


def is_blocked(chat: Chat) -> bool:
    if chat.kind != Chat.Kind.DIRECT:
        return False
    people = chat.members.values("user")
    return Block.objects.filter(blocker__in=people, blocked__in=people).exists()
