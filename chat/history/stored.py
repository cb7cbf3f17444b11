"""What Redis holds of chats, whether or not it is still served."""

import re

from chat.history.record import Record
from chat.storage import keys
from chat.storage.client import primaries, redis
from chat.storage.scripts import Script

STORED = Script("chat/history/lua/stored.lua", "read")
BATCH = 1000
# Not the keys that outlast a deleted chat and expire by themselves.
CHAT_KEY = re.compile(rb"tc:\{s\d+\}:chat:(\d+):(?!sent:|rate:)")


def stored_records(chat_id: int, seqs: range) -> list[Record]:
    """Expired ones too. `Refused` if some have been trimmed."""
    records: list[Record] = []
    while left := seqs[len(records) :][:BATCH]:
        if not (batch := STORED(keys.chat(chat_id), [chat_id, left.start, len(left)])):
            break
        records += map(Record.decode, batch)
    return records


def moved_records(chat_id: int) -> dict[int, Record]:
    """Those that a trim took out of the list because they were kept, oldest first."""
    stored = redis().execute_command("HGETALL", keys.chat(chat_id).kept_records)
    return {int(seq): Record.decode(stored[seq]) for seq in sorted(stored, key=int)}


def stored_chat_ids() -> set[int]:
    """Goes through all of Redis's keys."""
    names = (key for one in primaries() for key in one.scan_iter("tc:{s*}:chat:*", count=2000))
    return {int(match[1]) for key in names if (match := CHAT_KEY.match(key))}


def memory_of(chat_id: int) -> int:
    """Redis's estimate, in bytes."""
    return sum(redis().memory_usage(key) or 0 for key in keys.owned_by_chat(chat_id))
