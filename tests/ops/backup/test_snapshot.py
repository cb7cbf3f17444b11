"""Whatever scripts do between any two calls, the backup is the slot as it was at the last."""

import re
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

from chat.errors import Conflict
from chat.storage.client import primaries, redis
from chat.storage.scripts import ROOT, write_when_full
from ops.backup import journal, redis_keys, snapshot
from ops.backup.snapshot import Snapshot
from ops.stores.drift import scan

PREFIX = "tc:{s3}:"
# Long enough that Redis keeps them in a table, which it hands out in pages.
MEMBERS = [f"{number:070}".encode() + b"\xff" for number in range(40)]
READS = {
    b"string": ["GET"],
    b"list": ["LRANGE", 0, -1],
    b"set": ["SMEMBERS"],
    b"hash": ["HGETALL"],
    b"zset": ["ZRANGE", 0, -1, "WITHSCORES"],
    b"stream": ["XRANGE", "-", "+"],
}


def contents():
    found = {}
    for key in scan(f"{PREFIX}*"):
        command, *arguments = READS[redis().type(key)]
        found[key] = redis().execute_command(command, key, *arguments), redis().ttl(key) > 0
    return {key: value for key, value in found.items() if value[0]}


def any_write(chance, but=()):
    member, number = chance.choice(MEMBERS), chance.randrange(30)
    kind, command, *arguments = chance.choice(
        [
            *[("list", "RPUSH", member, number)] * 4,
            *[("list", "LSET", number, member)] * 4,
            *[("hash", "HINCRBY", member, 3), ("zset", "ZADD", number, member)] * 4,
            *[("set", "SADD", member), ("stream", "XADD", "*", "field", member)] * 2,
            ("list", "LPUSH", member, number),
            ("list", "LTRIM", number // 6, -1),
            ("list", "LPOP"),
            ("hash", "HSETNX", member, number),
            ("hash", "HDEL", member),
            ("set", "SREM", member),
            ("zset", "ZINCRBY", 0.5, member),
            ("zset", "ZREM", member),
            ("zset", "ZREMRANGEBYRANK", 0, 0),
            ("index", "ZADD", number, member),
            ("index", "ZREMRANGEBYSCORE", "-inf", number // 6),
            ("string", "APPEND", member),
            ("string", "EXPIRE", 9000),
            (f"new{number}", "SET", member),
            (f"new{number}", "UNLINK", f"{PREFIX}set0"),
            ("hash", "COPY", f"{PREFIX}copy", "REPLACE"),
        ]
    )
    key = f"{PREFIX}{kind}{chance.randrange(2)}"
    if command not in but and (command != "LSET" or number < redis().llen(key)):
        write_when_full(command, key, *arguments)


@pytest.mark.usefixtures("any_redis")
@pytest.mark.parametrize("seed", range(4))
def test_random_writes_between_the_calls(monkeypatch, seed):
    monkeypatch.setattr(journal, "PAGE", 3)
    monkeypatch.setattr(journal, "WORDS_PER_CALL", 20)
    monkeypatch.setattr(snapshot, "KEYS_PER_CALL", 3)
    chance, read, calls = Random(seed), journal.READ, count()
    for _ in range(600):
        any_write(chance)

    def write_and_read(*call):
        # These make it read a key anew, so they have to end for it to end.
        ended = ("LPOP", "ZREMRANGEBYRANK", "COPY") if next(calls) > 300 else ()
        for _ in range(chance.randrange(6)):
            any_write(chance, but=ended)
        return read(*call)

    monkeypatch.setattr(journal, "READ", write_and_read)
    pieces = list(Snapshot("s3", bool).pieces(scan(f"{PREFIX}*")))
    expected = contents()
    assert {"LSET", "HINCRBY", "list", "zset", "stream"} <= {piece.kind for piece in pieces}

    for server in primaries():
        server.flushall()
    redis_keys.load(SimpleNamespace(chunks=lambda _: [pieces]))
    assert contents() == expected


def test_no_script_has_a_command_that_makes_it_read_a_long_key_anew():
    scripts = ROOT.glob("[a-z]*/**/lua/**/*.lua")
    used = {name for path in scripts for name in re.findall(r"call\('(\w+)'", path.read_text())}
    about = primaries()[0].command()
    writes = {name for name in used if "write" in about[name.lower()]["flags"]}
    at_the_ends = {"RPUSH", "RPUSHX", "LPUSH", "LSET", "LTRIM", "XADD"}
    on_short_keys = {"SET", "SETEX", "PSETEX", "APPEND", "INCR", "PERSIST", "PEXPIREAT"}
    assert {"ZADD", "LTRIM"} <= writes
    assert writes - snapshot.BY_MEMBER - at_the_ends - on_short_keys <= {"DEL", "UNLINK"}


def test_a_busy_long_list_is_read_once_in_small_pages(monkeypatch):
    key, read, sizes = f"{PREFIX}history", journal.READ, []
    redis().rpush(key, *range(5000))

    def write_and_read(*call):
        write_when_full("RPUSH", key, "new")
        write_when_full("LSET", key, 0, "edited")
        words, pages = read(*call)
        sizes.append(sum(len(page[1]) for page in pages))
        assert set(redis().keys()) == {key.encode(), b"tc:backup:{s3}"}
        assert redis().llen("tc:backup:{s3}") == 1
        return words, pages

    monkeypatch.setattr(journal, "READ", write_and_read)
    list(Snapshot("s3", bool).pieces(scan(f"{PREFIX}*")))
    assert max(sizes) == journal.PAGE and sum(sizes) == redis().llen(key)
    assert redis().keys() == [key.encode()]


@pytest.mark.parametrize("command", ["RPUSH", "HSET", "XADD"])
def test_long_values_are_read_a_few_at_a_time(monkeypatch, command):
    key, read, sizes, value = f"{PREFIX}long", journal.READ, [], b"x" * 40_000
    for number in range(250):
        start = {"RPUSH": [], "HSET": [number], "XADD": ["*", "text"]}[command]
        redis().execute_command(command, key, *start, value)

    def measured_read(*call):
        reply = read(*call)
        sizes.append(len(repr(reply)))
        return reply

    monkeypatch.setattr(journal, "READ", measured_read)
    pieces = list(Snapshot("s3", bool).pieces(scan(f"{PREFIX}*")))
    assert sum(piece.values.count(value) for piece in pieces) == 250
    assert max(sizes) < 500_000


def test_a_journal_that_has_expired_fails_the_backup():
    redis().rpush(f"{PREFIX}history", *range(1000))
    pieces = Snapshot("s3", bool).pieces(scan(f"{PREFIX}*"))
    next(pieces)
    assert 0 < redis().pttl("tc:backup:{s3}") <= journal.LIFETIME_MS
    redis().delete("tc:backup:{s3}")
    with pytest.raises(Conflict, match="Redis lost keys"):
        list(pieces)
