"""One slot's keys as they were at one instant, read in small pages while people keep writing.

Pages and the journal's commands come in the order in which Redis served them. Played back in that
order they give the slot as it was at the last call: a command is kept if it changes what has been
read, and left out if a later page will show its effect.
"""

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from ops.backup.journal import Change, Journal, Page

KEYS_PER_CALL = 200
# Each treats a member by itself, so it is right for those that have been read, and a later page
# puts right the others.
BY_MEMBER = {
    *("HSET", "HSETNX", "HINCRBY", "HDEL", "SADD", "SREM", "XDEL", "EXPIRE", "PEXPIRE"),
    *("ZADD", "ZINCRBY", "ZREM", "ZREMRANGEBYSCORE", "ZREMRANGEBYLEX"),
}


class Piece(NamedTuple):
    """Some of a key's content, as arguments for the command that writes its type; or a command."""

    key: bytes
    kind: str
    values: list[Any]
    ttl_ms: int = -1


class Snapshot:
    def __init__(self, tag: str, is_data: Callable[[bytes], bool]) -> None:
        self._journal, self._is_data = Journal(tag), is_data
        self._done: set[bytes] = set()
        self._waiting: OrderedDict[bytes, None] = OrderedDict()
        # The last page of the first waiting key, if some of that key has been read.
        self._begun: Page | None = None

    def pieces(self, names: Iterator[bytes]) -> Iterator[Piece]:
        """The journal adds to `names` each key that a script makes meanwhile."""
        with self._journal as journal:
            while True:
                # At least one, so that none at all means that the listing has ended.
                listed = list(islice(names, max(1, KEYS_PER_CALL - len(self._waiting))))
                self._wait_for(listed)
                asked, begun = list(islice(self._waiting, KEYS_PER_CALL)), self._begun
                changes, pages = journal.read(asked, begun)
                for change in changes:
                    yield from self._follow(change)
                if pages is None or self._begun != begun:
                    continue  # the pages were read from a place that has moved
                for key, page in zip(asked, pages, strict=False):
                    yield from self._take(key, page)
                if not listed and not self._waiting:
                    return

    def _wait_for(self, keys: Iterable[bytes]) -> None:
        self._waiting |= {key: None for key in keys if key not in self._done and self._is_data(key)}

    def _take(self, key: bytes, page: Page) -> Iterator[Piece]:
        if self._begun and self._begun.kind != page.kind:  # it was deleted, not by a script
            yield Piece(key, "DEL", [])
        for values in _as_arguments(page):
            yield Piece(key, page.kind, values, page.ttl_ms)
        self._begun = page._replace(values=[]) if page.cursor else None
        if not page.cursor:
            del self._waiting[key]
            self._done.add(key)

    def _follow(self, change: Change) -> Iterator[Piece]:
        self._wait_for(change.keys)
        for key in change.keys:
            if key in self._done and change.arguments is not None:
                yield Piece(key, change.command, change.arguments)
            elif key in self._done:
                self._done.remove(key)
                self._waiting[key] = None
                yield Piece(key, "DEL", [])
            elif self._begun and key == next(iter(self._waiting)):
                yield from self._follow_in_begun(key, change, self._begun)

    def _follow_in_begun(self, key: bytes, change: Change, begun: Page) -> Iterator[Piece]:
        items_read = begun.cursor if isinstance(begun.cursor, int) else 0
        match change.command, change.arguments:
            case command, [*arguments] if command in BY_MEMBER:
                yield Piece(key, command, arguments)
            case "RPUSH" | "XADD", _:
                pass  # at the end, which has not been read
            case "LSET", [index, value] if int(index) >= 0:
                if int(index) < items_read:
                    yield Piece(key, "LSET", [index, value])
            case "LPUSH", [*values]:
                self._begun = begun._replace(cursor=items_read + len(values))
                yield Piece(key, "LPUSH", values)
            case "LTRIM", [start, b"-1"] if 0 <= int(start) < items_read:
                self._begun = begun._replace(cursor=items_read - int(start))
                yield Piece(key, "LTRIM", [start, b"-1"])
            case _:
                # Its effect depends on what has not been read, so begin again. A long key that got
                # such commands all the time would never be finished, so our scripts use none.
                self._begun = None
                yield Piece(key, "DEL", [])


def _as_arguments(page: Page) -> list[list[Any]]:
    if page.kind == "stream":
        return [[entry_id, *fields] for entry_id, fields in page.values]
    if page.kind == "zset":
        members, scores = page.values[::2], page.values[1::2]
        return [list(chain.from_iterable(zip(scores, members, strict=True)))] if members else []
    return [page.values] if page.values else []
