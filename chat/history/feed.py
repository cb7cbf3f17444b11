"""The change feed: what has happened to history, for whatever must know of it after a crash too.

Each shard has one capped stream, which the scripts that change history add to (includes/feed.lua).
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol

from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

MARK = Script("chat/history/lua/mark_feed.lua", "write_when_full")
BATCH = 500


class Change(NamedTuple):
    chat_id: int
    # "loaded" records are imported or restored, and so no news. "removed" ones are pruned.
    kind: Literal["sent", "loaded", "changed", "removed"]
    seqs: range


class Follower(Protocol):
    """It may be told of a change again, so all that it does has to be safe to repeat."""

    def position(self, shard: int) -> str:
        """The last that `save` was given, or ""."""

    def save(self, shard: int, position: str) -> None: ...

    def apply(self, changes: Sequence[Change]) -> None:
        """A change holds no text, and its records may have changed again or gone."""

    def catch_up(self, shard: int) -> None:
        """Changes were missed, or undone: compares its own state with the shard's chats."""


def follow(follower: Follower) -> bool:
    """Takes one step in each shard. True if anything was new, so that more may be waiting."""
    positions = [follower.position(shard) for shard in range(keys.SHARDS)]
    pipeline = redis().pipeline(transaction=False)
    for shard, position in enumerate(positions):
        pipeline.xrange(keys.feed(shard), position or "-", count=1 + BATCH)

    moved = False
    for shard, entries in enumerate(pipeline.execute()):
        # The entry that it stopped at is gone after a wrap, a restore or a failover that lost it.
        if not entries or entries[0][0].decode() != positions[shard]:
            reached = MARK([keys.feed(shard)])
            follower.catch_up(shard)
        elif len(entries) > 1:
            reached = entries[-1][0]
            follower.apply([_change(fields) for _id, fields in entries[1:] if b"kind" in fields])
        else:
            continue
        follower.save(shard, reached.decode())
        moved = True
    return moved


def _change(fields: dict[bytes, bytes]) -> Change:
    seqs = range(int(fields[b"first"]), int(fields[b"last"]) + 1)
    return Change(int(fields[b"chat"]), fields[b"kind"].decode(), seqs)  # type: ignore[arg-type]
