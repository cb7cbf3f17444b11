"""Redis's part of a backup. It holds values, not DUMP payloads, so any Redis can take it back."""

import re
from collections import defaultdict
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain

from chat.storage import keys
from chat.storage.client import redis
from ops.backup.archive import Reader, Writer
from ops.backup.snapshot import Piece, Snapshot
from ops.stores.drift import scan

CHUNK_BYTES = 512 * 1024

PATTERNS = ["tc:*", "message_set-*"]
SHARD_KEY = re.compile(rb"tc:\{s\d+\}:")
# About running processes, or rebuilt from MySQL when needed. Followers of the change feed notice
# a restore by its absence.
NOT_DATA = re.compile(
    rb"tc:(lock:|rate:|receipt:|metrics:|backup:"
    rb"|(presence|people|installation|delayed:heartbeat)$"
    rb"|user:\{u\d+\}:credentials$|\{s\d+\}:feed$)"
)
WRITE_COMMANDS = {
    "string": "SET",
    "list": "RPUSH",
    "set": "SADD",
    "hash": "HSET",
    "zset": "ZADD",
    "stream": "XADD",
}


def own_keys() -> Iterator[bytes]:
    return chain.from_iterable(map(scan, PATTERNS))


def save(archive: Writer) -> None:
    chunk: list[Piece] = []
    size = 0
    with closing(_all_pieces()) as pieces:
        for piece in pieces:
            chunk.append(piece)
            size += len(piece.key) + sum(map(len, piece.values))
            if size >= CHUNK_BYTES:
                archive.add_chunk("redis", chunk)
                chunk, size = [], 0
    archive.add_chunk("redis", chunk)


def load(archive: Reader) -> None:
    for chunk in archive.chunks("redis"):
        pipeline = redis().pipeline(transaction=False)
        for key, kind, values, ttl_ms in chunk:
            pipeline.execute_command(WRITE_COMMANDS.get(kind, kind), key, *values)
            if ttl_ms >= 0:
                pipeline.pexpire(key, max(ttl_ms, 60_000))  # it must outlast its other pieces
        pipeline.execute()


def _all_pieces() -> Generator[Piece, None, None]:
    """Slot by slot. No change spans two slots, so each is wholly in the backup or not at all."""
    for shard in range(keys.SHARDS):
        yield from Snapshot(f"s{shard}", _is_data).pieces(scan(keys.in_shard(shard, "*")))
    by_tag: dict[str, list[bytes]] = defaultdict(list)
    for key in own_keys():
        if not SHARD_KEY.match(key) and _is_data(key):
            name = key.decode()
            by_tag[tag[1] if (tag := re.search(r"\{(.+?)\}", name)) else name].append(key)
    for tag_text, names in by_tag.items():
        yield from Snapshot(tag_text, _is_data).pieces(iter(names))


def _is_data(key: bytes) -> bool:
    return not NOT_DATA.match(key)
