"""Which entry a client's id has made, so that a repeated request makes no second one."""

from hashlib import blake2b

from chat.history.record import Body
from chat.storage import keys
from chat.storage.client import redis
from delayed.store import reading
from delayed.store.entry import ScheduleEntry

KEPT_SECONDS = 7 * 86400


def key_of(author_id: int, chat_id: int, client_id: str) -> str:
    digest = blake2b(client_id.encode(errors="replace"), digest_size=8).hexdigest()
    name = f"delayed:client_id:{chat_id}:{author_id}:{digest}"
    return keys.in_shard(keys.shard_of(chat_id), name)


def entry_of(author_id: int, chat_id: int, client_id: str | None) -> ScheduleEntry | None:
    """One that has since left the schedule has no text, and version 0."""
    made = client_id and redis().execute_command("GET", key_of(author_id, chat_id, client_id))
    if not made:
        return None
    entry_id, due_ms = made.decode().split()
    return reading.one(author_id, entry_id) or ScheduleEntry(
        id=entry_id, chat_id=chat_id, author_id=author_id, due_ms=int(due_ms), body=Body()
    )
