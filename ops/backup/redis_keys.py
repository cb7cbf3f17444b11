"""Redis's part of a backup. It holds values, not DUMP payloads, so any Redis can take it back."""

import re
from collections import defaultdict
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from itertools import chain, count, islice
from typing import Any, NamedTuple

from chat.errors import Conflict
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script
from ops.backup.archive import Reader, Writer
from ops.stores.drift import scan

FREEZE = Script("ops/backup/lua/freeze.lua", "write_when_full")
COPY_LIFETIME_MS = 3_600_000
PAGE = 1000
CHUNK_VALUES = 5000

PATTERNS = ["tc:*", "message_set-*"]
SHARD_KEY = re.compile(rb"tc:\{s\d+\}:")
# About running processes, or rebuilt from MySQL when needed.
NOT_DATA = re.compile(
    rb"tc:(lock:|rate:|metrics:|(presence|people|installation|delayed:heartbeat)$"
    rb"|user:\{u\d+\}:credentials$)"
)
WRITE_COMMANDS = {
    "string": "SET",
    "list": "RPUSH",
    "set": "SADD",
    "hash": "HSET",
    "zset": "ZADD",
    "stream": "XADD",
}


class Piece(NamedTuple):
    """Some of one key's content, as arguments for the command that writes its type."""

    key: bytes
    kind: str
    values: list[Any]
    ttl_ms: int


def own_keys() -> Iterator[bytes]:
    return chain.from_iterable(map(scan, PATTERNS))


def save(archive: Writer) -> None:
    chunk: list[Piece] = []
    size = 0
    with closing(_all_pieces()) as pieces:
        for piece in pieces:
            chunk.append(piece)
            size += len(piece.values)
            if size >= CHUNK_VALUES:
                archive.add_chunk("redis", chunk)
                chunk, size = [], 0
    archive.add_chunk("redis", chunk)


def load(archive: Reader) -> None:
    for chunk in archive.chunks("redis"):
        pipeline = redis().pipeline(transaction=False)
        for key, kind, values, ttl_ms in chunk:
            pipeline.execute_command(WRITE_COMMANDS[kind], key, *values)
            if ttl_ms >= 0:
                pipeline.pexpire(key, max(ttl_ms, 60_000))  # it must outlast its other pieces
        pipeline.execute()


def _all_pieces() -> Generator[Piece, None, None]:
    """Slot by slot. No change spans two slots, so each is wholly in the backup or not at all."""
    for shard in range(keys.SHARDS):
        yield from _pieces_of_slot(f"s{shard}", [keys.orphans(shard)], keys.in_shard(shard, "*"))
    by_tag: dict[str, set[str]] = defaultdict(set)
    for key in own_keys():
        if not SHARD_KEY.match(key) and not NOT_DATA.match(key):
            name = key.decode()
            by_tag[tag[1] if (tag := re.search(r"\{(.+?)\}", name)) else name].add(name)
    for tag_text, names in by_tag.items():
        yield from _pieces_of_slot(tag_text, list(names))


def _pieces_of_slot(tag: str, names: list[str], *pattern: str) -> Iterator[Piece]:
    frozen = FREEZE(names, [f"tc-backup:{{{tag}}}:", COPY_LIFETIME_MS, *pattern])
    try:
        for key, copy, kind, ttl_ms in frozen:
            for values in _pages(copy, kind.decode()):
                yield Piece(key, kind.decode(), values, ttl_ms)
    finally:
        still_there = redis().unlink(*(copy for _, copy, _, _ in frozen)) if frozen else 0
    if still_there != len(frozen):
        raise Conflict("Redis lost keys while they were being saved. Run the backup again.")


def _pages(key: bytes, kind: str) -> Iterator[list[Any]]:
    client: Any = redis()
    match kind:
        case "string":
            yield [client.get(key)]
        case "list":
            for start in count(0, PAGE):
                if not (page := client.lrange(key, start, start + PAGE - 1)):
                    break
                yield page
        case "set":
            yield from _flat_pages([member] for member in client.sscan_iter(key, count=PAGE))
        case "hash":
            yield from _flat_pages(client.hscan_iter(key, count=PAGE))
        case "zset":
            yield from _flat_pages(pair[::-1] for pair in client.zscan_iter(key, count=PAGE))
        case _:
            yield from _stream_entries(client, key)


def _stream_entries(client: Any, key: bytes) -> Iterator[list[Any]]:
    after = b"-"
    while entries := client.xrange(key, min=after, count=PAGE):
        for entry_id, fields in entries:
            yield [entry_id, *chain.from_iterable(fields.items())]
        after = b"(" + entries[-1][0]


def _flat_pages(items: Iterator[Iterable[Any]]) -> Iterator[list[Any]]:
    while page := list(chain.from_iterable(islice(items, PAGE))):
        yield page
