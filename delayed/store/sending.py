"""From the schedule into history, a batch at a time."""

import math
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from operator import attrgetter
from typing import NamedTuple

from django.db import DatabaseError
from msgspec.msgpack import encode

from chat.history.damage import is_damaged
from chat.history.indexes import index_members, pack
from chat.history.record import Kind, encode_body
from chat.identity import people
from chat.messages import references
from chat.storage import keys
from chat.storage.client import is_cluster
from chat.storage.scripts import Call, Refused, Script
from delayed.store.entry import ScheduleEntry
from delayed.store.keys import ShardKeys, shard_of_chat
from delayed.store.packing import binary
from delayed.store.receipts import Outcome

DUE = Script("delayed/store/lua/due.lua", "read")
DELIVER = Script("delayed/store/lua/deliver.lua", "write_when_full")
# Keeps one script to about twenty milliseconds.
BATCH = 2000


class Due(NamedTuple):
    # When the shard's first entry is due, by `time.monotonic`.
    first_at: float
    # The entries are all due by this time: now, or a moment ahead.
    by_ms: int
    stored: dict[bytes, bytes | None]


class Sent(NamedTuple):
    total: int
    # The entries of chats in which one of the authors may not write.
    denied: list[ScheduleEntry]
    in_damaged_chats: list[ScheduleEntry]


def read_due(shard: ShardKeys, passing_over: int = 0, ahead_ms: int = 0) -> Due:
    """The earliest of the entries that are due, or else the next ones, if within `ahead_ms`."""
    now_us, first, ids, stored = DUE(
        [shard.schedule, shard.entries], [passing_over, ahead_ms, BATCH]
    )
    first_ms, now_ms = float(first or "inf"), now_us // 1000
    first_at = time.monotonic() + (first_ms - now_us / 1000) / 1000
    by_ms = math.ceil(max(now_ms, first_ms)) if ids else now_ms
    return Due(first_at, by_ms, dict(zip(ids, stored, strict=True)))


def send(entries: Iterable[ScheduleEntry], at_ms: int, outcome: Outcome = "sent") -> Sent:
    """One script for each chat, which sends nothing while Redis's clock is before `at_ms`."""
    by_chat = defaultdict(list)
    for entry in entries:
        by_chat[entry.chat_id].append(entry)
    results = DELIVER.attempt_many(_call(own, at_ms, outcome) for own in by_chat.values())
    total, denied, in_damaged_chats = 0, [], []
    for (chat_id, own), result in zip(by_chat.items(), results, strict=True):
        if isinstance(result, int):
            total += result
        elif isinstance(result, Refused):
            denied += own
        elif is_damaged(chat_id):
            in_damaged_chats += own
        else:
            raise result
    return Sent(total, denied, in_damaged_chats)


def _call(entries: list[ScheduleEntry], at_ms: int, outcome: Outcome) -> Call:
    chat_id = entries[0].chat_id
    questions: list[bytes] = []
    names = [*shard_of_chat(chat_id), *keys.chat(chat_id)]
    # Sending by hand overrules a condition.
    if outcome == "sent" and any(map(attrgetter("unless"), entries)):
        entries = _before_one_could_answer_another(entries)
        questions, more_names = _questions(entries, len(names))
        names += more_names
    columns = list(zip(*(_row(entry, at_ms) for entry in entries), strict=True))
    not_before = at_ms if outcome == "sent" else 0
    return names, (chat_id, outcome, not_before, encode(columns), *questions)


def _questions(entries: list[ScheduleEntry], offset: int) -> tuple[list[bytes], list[str]]:
    """For the script, with the keys that they add after its first `offset`.

    A reminder asks about another chat. A cluster lets no script reach into another slot.
    """
    questions: list[bytes] = []
    names: list[str] = []
    for entry in entries:
        if not (question := entry.unless):
            continue
        if not entry.without_author:
            questions.append(encode([question]))
        elif not is_cluster() or shard_of_chat(question.chat_id) == shard_of_chat(entry.chat_id):
            questions.append(encode([question, offset + len(names)]))
            names += keys.chat(question.chat_id)
    return questions, names


def _before_one_could_answer_another(entries: list[ScheduleEntry]) -> list[ScheduleEntry]:
    """The rest go with the next batch, when these are in the chat."""
    authors: set[int] = set()
    for place, entry in enumerate(entries):
        if entry.unless and authors - {entry.author_id}:
            return entries[:place]
        authors.add(entry.author_id)
    return entries


def _row(entry: ScheduleEntry, at_ms: int) -> tuple[object, ...]:
    body, later = entry.body, entry.next_after(at_ms)
    if body.groups:
        # Who is here, or in a group, is asked now. Without MySQL it goes to those who were then.
        with suppress(DatabaseError):
            body = references.resolved(people.acting_as(entry.author_id), entry.chat_id, body)
    message = (
        0 if entry.without_author else entry.author_id,
        binary(encode_body(body)),
        binary(pack(index_members(Kind.TEXT, body))),
    )
    next_one = (binary(later.encode()), later.status, later.due_ms) if later else False
    return entry.id, entry.version, entry.author_id, entry.due_ms, message, entry.file_ids, next_one
