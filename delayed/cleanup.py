"""An erased account leaves no text behind. A deleted chat leaves its authors theirs."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from chat.history import rights
from chat.models import Chat, User
from chat.signals import chat_deleted
from chat.storage.clock import now_ms
from delayed import updates
from delayed.stale_reminders import reminded_of
from delayed.store import reading, writing
from delayed.store.entry import Failure, ScheduleEntry
from delayed.store.keys import ShardKeys, all_shards, shard_of_chat

ANSWERED_REMINDER_KEPT_MS = 7 * 86_400_000


@receiver(chat_deleted)
def _fail_in_deleted_chat(chat_id: int, **_: Any) -> None:
    shard = shard_of_chat(chat_id)
    for members in reading.scan(shard, chat_id):
        _fail_without_chat(reading.pick(shard, members))


def _fail_without_chat(entries: list[ScheduleEntry]) -> None:
    # A damaged entry's bytes stay as they are.
    entries = [one for one in entries if one.failure not in (Failure.CHAT_DELETED, Failure.DAMAGED)]
    writing.fail(entries, Failure.CHAT_DELETED)
    updates.announce(entries)


@receiver([post_save, post_delete], sender=User)
def _discard_when_erased(instance: User, signal: object, **_: Any) -> None:
    if instance.is_erased or signal is post_delete:
        transaction.on_commit(partial(_discard_of_author, instance.pk))


def _discard_of_author(author_id: int) -> None:
    writing.remove(reading.of_author(author_id))


def tidy() -> None:
    """Catches what the receivers above missed, through a crash or a race."""
    for shard in all_shards():
        _drop_answered_reminders(shard)
        for members in reading.scan(shard):
            without_author, without_chat = _missed(members)
            writing.remove(reading.pick(shard, without_author))
            _fail_without_chat(reading.pick(shard, without_chat))


def _drop_answered_reminders(shard: ShardKeys) -> None:
    """They hold nothing that was written, and would use up their author's allowance."""
    limit = now_ms() - ANSWERED_REMINDER_KEPT_MS
    old = [
        one
        for one in reading.failed(shard)
        if one.failure == Failure.ANSWERED and one.due_ms < limit and reminded_of(one.body)
    ]
    writing.remove(old)
    updates.announce(old)


def _missed(members: list[bytes]) -> tuple[list[bytes], list[bytes]]:
    """Both stores must agree, so that a wrong DATABASE_URL cannot empty the schedule."""
    owners = {member: reading.author_and_chat(member) for member in members}
    people = User.objects.filter(pk__in={one for one, _ in owners.values()}, is_erased=False)
    chats = Chat.objects.filter(pk__in={one for _, one in owners.values()})
    author_ids, chat_ids = (set(rows.values_list("pk", flat=True)) for rows in (people, chats))
    without_author, without_chat = [], []
    for member, (author_id, chat_id) in owners.items():
        if (author_id in author_ids and chat_id in chat_ids) or rights.may_read(chat_id, author_id):
            continue
        if author_id in author_ids:
            without_chat.append(member)
        else:
            without_author.append(member)
    return without_author, without_chat
