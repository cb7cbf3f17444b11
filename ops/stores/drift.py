"""Finds where Redis's copies differ from MySQL, which is the truth, and mends them."""

from collections.abc import Iterator
from typing import cast

from django.db import transaction

from chat import signals
from chat.history import rights
from chat.history.stored import stored_chat_ids
from chat.history.trim import erase
from chat.identity import credentials, people
from chat.models import Chat, User
from chat.rooms import projection
from chat.storage import keys
from chat.storage.client import primaries, redis


def scan(pattern: str) -> Iterator[bytes]:
    for server in primaries():
        yield from server.scan_iter(match=pattern, count=2000)


def mend_access() -> int:
    """A set that is missing is no drift: it is built when first needed."""
    mended = 0
    for chat in Chat.objects.iterator():
        stored = rights.granted(chat.pk)
        due = projection.rights_in(chat).items()
        if stored != {f"{right}{user_id}" for user_id, granted in due for right in granted}:
            mended += bool(stored)
            projection.project(chat.pk)
    return mended


def mend_accounts() -> int:
    mended = 0
    for user_id in {int(key.split(b"{u")[1].split(b"}")[0]) for key in scan("tc:user:{u*}:*")}:
        key = keys.of_user(user_id, "credentials")
        before = _members(key)
        if before:
            credentials.project(user_id)
            mended += before != _members(key)
    for user in User.objects.iterator():
        if people.by_id([user.pk]).get(user.pk) != (
            None if user.is_erased else people.person_of(user)
        ):
            people.refresh(user.pk)
            mended += 1
    return mended


def chats_without_row() -> list[int]:
    found = stored_chat_ids() - set(Chat.objects.values_list("pk", flat=True))
    with transaction.atomic():  # the lock waits for a chat that is just being created
        return [id_ for id_ in sorted(found) if not Chat.objects.select_for_update().filter(pk=id_)]


def was_deleted(chat_id: int) -> bool:
    """Deleting revokes all access first. Where some is left, MySQL has lost the row instead."""
    return not rights.granted(chat_id)


def finish_deleting(chat_id: int) -> None:
    projection.project(chat_id, grant=False)
    signals.chat_deleted.send(Chat, chat_id=chat_id)
    erase(chat_id)


def _members(key: str) -> set[str]:
    return {member.decode() for member in cast("set[bytes]", redis().smembers(key))}
