"""The change feed: what has happened to history, for whatever must know of it after a crash too.

Each shard has one capped stream, which the scripts that change history add to (includes/feed.lua).
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

MARK = Script("chat/history/lua/mark_feed.lua", "write_when_full")
BATCH = 500


class Change(NamedTuple):
    chat_id: int
    # "loaded" records are imported or restored, and so no news. "removed" ones are pruned.
    kind: Literal["sent", "loaded", "changed", "removed", "joined"]
    seqs: range
    # "changed": "edited", "deleted", "reacted USER EMOJI", "unreacted USER EMOJI" or "".
    # "joined", which has no seqs: the ids of the new members.
    detail: str = ""


class News(NamedTuple):
    changes: list[Change]
    # Of the last of them.
    position: str


class Follower(Protocol):
    """It may be told of a change again, so all that it does has to be safe to repeat."""

    def position(self, shard: int) -> str:
        """The last that `save` was given, or ""."""

    def save(self, shard: int, position: str) -> None: ...

    def apply(self, shard: int, changes: Sequence[Change]) -> None:
        """A change holds no text, and its records may have changed again or gone."""

    def catch_up(self, shard: int) -> None:
        """Changes were missed, or undone: compares its own state with the shard's chats."""


def follow(follower: Follower) -> bool:
    """Takes one step in each shard. True if more may be waiting already."""
    news = since({shard: follower.position(shard) for shard in range(keys.SHARDS)}, most=BATCH)
    for shard in range(keys.SHARDS):
        if shard not in news:
            reached = MARK([keys.feed(shard)]).decode()
            follower.catch_up(shard)
            follower.save(shard, reached)
        elif news[shard].changes:
            follower.apply(shard, news[shard].changes)
            follower.save(shard, news[shard].position)
    return len(news) < keys.SHARDS or any(len(one.changes) == BATCH for one in news.values())


def since(positions: Mapping[int, str], *, most: int | None = None) -> dict[int, News]:
    """Leaves out a shard whose position is gone: after a wrap, a restore or a failover."""
    pipeline = redis().pipeline(transaction=False)
    for shard, position in positions.items():
        pipeline.xrange(keys.feed(shard), position or "-", count=None if most is None else most + 1)
    return {
        shard: News([_change(fields) for _id, fields in entries[1:]], entries[-1][0].decode())
        for (shard, position), entries in zip(positions.items(), pipeline.execute(), strict=True)
        if entries and entries[0][0].decode() == position
    }


def restart() -> None:
    """For when history was replaced without the scripts: every follower then catches up."""
    for shard in range(keys.SHARDS):
        redis().unlink(keys.feed(shard))


def _change(fields: dict[bytes, bytes]) -> Change:
    seqs = range(int(fields[b"first"]), int(fields[b"last"]) + 1)
    kind, detail = fields[b"kind"].decode(), fields[b"detail"].decode()
    return Change(int(fields[b"chat"]), kind, seqs, detail)  # type: ignore[arg-type]
