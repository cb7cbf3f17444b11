"""Changes to the schedule. Each takes effect only if the entry is still as it was read."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import msgspec
from msgspec.msgpack import encode

from chat.storage import keys
from chat.storage.capacity import require_room
from chat.storage.clock import now_ms
from chat.storage.scripts import Call, Script
from delayed.store import client_ids
from delayed.store.entry import Failure, ScheduleEntry
from delayed.store.ids import new_ids
from delayed.store.keys import ShardKeys, shard_of_chat
from delayed.store.packing import binary
from delayed.store.receipts import ChatReceipts

ADD = Script("delayed/store/lua/add.lua", "write")
CHANGE = Script("delayed/store/lua/change.lua", "write_when_full")
SPLIT = Script("delayed/store/lua/split.lua", "write")
SET_ASIDE = Script("delayed/store/lua/set_aside.lua", "write_when_full")


def add(drafts: Sequence[ScheduleEntry], client_id: str | None = None) -> list[ScheduleEntry]:
    """Raises `Refused("denied")` if an author may not write. A `client_id` is of one draft."""
    require_room()
    ids = new_ids([draft.chat_id for draft in drafts])
    entries = [draft.revised(id=entry_id) for draft, entry_id in zip(drafts, ids, strict=True)]
    by_chat = defaultdict(list)
    for entry in entries:
        row = (entry.id, str(entry.author_id), binary(entry.encode()), entry.due_ms, entry.file_ids)
        by_chat[entry.chat_id].append((*row, entry.waits_for_online or False))
    once = (
        [client_ids.key_of(drafts[0].author_id, drafts[0].chat_id, client_id)] if client_id else []
    )
    ADD.many(
        (
            [*shard_of_chat(chat_id), *keys.chat(chat_id), *once],
            [chat_id, encode(rows), client_ids.KEPT_SECONDS],
        )
        for chat_id, rows in by_chat.items()
    )
    return entries


def replace(old: ScheduleEntry, new: ScheduleEntry) -> bool:
    return bool(CHANGE(*_change(old, new)))


def split(old: ScheduleEntry, rest: ScheduleEntry, part: ScheduleEntry) -> ScheduleEntry | None:
    """`rest` replaces a pending entry, and `part` is added beside it under an id of its own."""
    require_room()
    added = msgspec.structs.replace(part, stamp=b"").revised(id=new_ids([old.chat_id])[0])
    rows = [(one.id, binary(one.encode()), one.due_ms) for one in (rest, added)]
    row = (str(old.author_id), binary(old.stamp), old.file_ids, *rows)
    return added if SPLIT(shard_of_chat(old.chat_id), [encode(row)]) else None


def remove(entries: Iterable[ScheduleEntry]) -> int:
    return sum(CHANGE.many(_change(entry, None) for entry in entries))


def fail(entries: Iterable[ScheduleEntry], failure: Failure) -> int:
    """Keeps the entries, off the schedule, for their authors."""
    now, calls = now_ms(), []
    for one in entries:
        columns = ([one.id], [one.version], [one.author_id], [one.due_ms])
        receipt = ChatReceipts(one.chat_id, now, "failed", 0, *columns)
        # An answer is what its author hoped for: nothing to archive, or to send an email about.
        is_news = failure != Failure.ANSWERED
        calls.append(_change(one, one.revised(failure=failure), receipt if is_news else None))
    return sum(CHANGE.many(calls))


def set_aside(shard: ShardKeys, entry_id: bytes, stored: bytes | None) -> bool:
    return bool(SET_ASIDE(shard, [entry_id, stored or b""]))


def _change(
    old: ScheduleEntry, new: ScheduleEntry | None, receipt: ChatReceipts | None = None
) -> Call:
    replacement = new and (
        binary(new.encode()),
        new.status,
        new.due_ms,
        new.file_ids,
        new.waits_for_online or False,
    )
    row = (
        old.id,
        str(old.author_id),
        binary(old.stamp),
        old.file_ids,
        replacement or False,
        receipt or False,
    )
    return shard_of_chat(old.chat_id), [encode(row)]
