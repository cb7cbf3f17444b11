"""The events that a bot has not acknowledged. They are references: text is read when they go."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec

from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

QUEUE = Script("integrations/socket_mode/lua/queue.lua", "write_when_full")
TAKE = Script("integrations/socket_mode/lua/take.lua", "write_when_full")
FORGET = Script("integrations/socket_mode/lua/forget.lua", "write_when_full")

KEPT_SECONDS, MOST_KEPT, BATCH = 3600, 10_000, 100
# Few repeats, as in Slack: Bolt for Python never acknowledges an event that has no listener.
WAITS_MS = (5000, 10_000, 60_000, 300_000)

Type = Literal["sent", "mentioned", "edited", "deleted", "reacted", "unreacted", "joined"]


class Event(msgspec.Struct, array_like=True):
    type: Type
    chat_id: int
    seq: int = 0
    user_id: int = 0
    emoji: str = ""


class Due(NamedTuple):
    id: str
    event: Event
    tries: int

    @property
    def queued_ms(self) -> int:
        return int(self.id[:13])


def positions(bot_id: int) -> dict[str, str]:
    """In the change feed, by shard."""
    stored: dict[bytes, bytes] = redis().execute_command("HGETALL", _keys(bot_id)[0])
    return {shard.decode(): position.decode() for shard, position in stored.items()}


def add(bot_id: int, shard: int, start: str, end: str, events: Sequence[Event]) -> None:
    packed = map(msgspec.msgpack.encode, events[-MOST_KEPT:])
    QUEUE(_keys(bot_id), [shard, start, end, MOST_KEPT, KEPT_SECONDS, *packed])


def take(bot_id: int) -> list[Due]:
    taken = TAKE(_keys(bot_id), [BATCH, KEPT_SECONDS, *WAITS_MS])
    return [
        Due(id_.decode(), msgspec.msgpack.decode(event, type=Event), tries)
        for id_, event, tries in taken
    ]


def forget(bot_id: int, event_id: str) -> None:
    FORGET(_keys(bot_id), [event_id])


def _keys(bot_id: int) -> list[str]:
    names = ("positions", "events", "tries", "due")
    return [keys.of_user(bot_id, f"slack:{name}") for name in names]
