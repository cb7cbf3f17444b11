"""Rows `stall`: other people's sending and reading, beside the worst that one person can do."""

import asyncio
import json
import os
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count, cycle, repeat
from typing import NamedTuple

from django.conf import settings
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from benchmarks import backup, stage, wire
from benchmarks.bystanders import Bystanders, Trouble
from benchmarks.harness import Bench, Row, percentile
from benchmarks.worst_messages import WORST, variant
from chat.history import read
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.messages.compose import MAX_TEXT
from chat.messages.present import present
from chat.models import User
from chat.schemas import json_response
from chat.storage.client import redis
from chat.web.bodies import LARGE_AT_ONCE
from retention import aof

QUIET = "a quiet site"
SECONDS, SLOW_SYNC_MS = 10, 15
# For the disk, which the set-up leaves busy.
SETTLING_SECONDS = 40
PAGE, READERS, UPLOADS = 50, 3, 200
# Several times what the server caches, so that every page is cold.
SCROLLED_CHARACTERS = 40_000_000
BACKED_UP, FILES, FILE_BYTES = "backed-up", 100, 5_000_000


class Cost(NamedTuple):
    seconds: float
    # Its JSON's size beside its text's.
    growth: float
    size: int


def run(bench: Bench) -> Iterator[Row]:
    (author,) = stage.people(1)
    costs = {name: _page_cost(author, name) for name in WORST}
    slowest, most_grown, largest = (
        max(costs, key=lambda name: getattr(costs[name], field)) for field in Cost._fields
    )
    yield Row("worst page: CPU", costs[slowest].seconds, "s", None, None, True, slowest)
    growth = costs[most_grown].growth
    yield Row("worst page: size", growth, "times its text", None, None, True, most_grown)

    # Without `serve`, whose indexer would be busy with the backup's messages all the while.
    process = bench.install.web({"TIDECHAT_RATE_LIMITS": "true"})
    server = stage.Server(process, int(process.url.rpartition(":")[2]))
    sendable = max((name for name in WORST if len(WORST[name][0]) < MAX_TEXT), key=costs.get)
    troubles = {
        QUIET: partial(asyncio.sleep, SECONDS),
        f"the worst message ({sendable})": _sending(server, sendable),
        **{f"the worst page ({name})": _scrolling(server, name) for name in {slowest, largest}},
        "threads that end in long replies": _scrolling_threads(server, largest),
        "slow uploads": _uploading(server),
    }
    others = Bystanders(server.port)
    backup.fill(others.chat_id, others.team[:2], PAGE)
    waits: dict[tuple[str, str], list[float]] = defaultdict(list)
    syncs: dict[str, list[int]] = defaultdict(list)

    def measure(in_turn: dict[str, Trouble]) -> None:
        os.sync()
        others.waits_beside(partial(asyncio.sleep, bench.size(SETTLING_SECONDS, 1)))
        for name, trouble in [*in_turn.items()] * bench.rounds:
            with _noting_slow_syncs(syncs[name]):
                for kind, ms in others.waits_beside(trouble):
                    waits[name, kind].append(ms)

    measure(troubles)
    # Last, so that what it leaves the disk to do cannot make the quiet site look slow.
    with _backing_up(bench) as backing_up:
        measure({"a backup": backing_up})
    for (name, kind), all_ms in waits.items():
        if name != QUIET:
            p99, quiet = percentile(all_ms, 0.99), percentile(waits[QUIET, kind], 0.99)
            note = f"median {percentile(all_ms, 0.5):.1f} ms, worst {max(all_ms):.0f}"
            note += f"; slow syncs {syncs[name]}, on the quiet site {syncs[QUIET]}"
            yield Row(f"stall: {kind} beside {name}", p99, "ms p99", quiet, QUIET, True, note)


@contextmanager
def _noting_slow_syncs(found_ms: list[int]) -> Iterator[None]:
    """Each second's longest, if it was slow. A shared disk stalls by itself, and Redis with it."""
    server = redis()
    server.config_set("latency-monitor-threshold", SLOW_SYNC_MS)
    server.execute_command("LATENCY", "RESET")
    yield
    found_ms += [ms for _, ms in server.execute_command("LATENCY", "HISTORY", "aof-fsync-always")]
    server.config_set("latency-monitor-threshold", 0)


def _worst_chat(members: list[User], name: str, pages: int) -> int:
    """Each message quotes one on the page before."""
    chat_id, (text, format_name) = stage.channel(members), WORST[name]
    for start in range(0, (pages + 1) * PAGE, PAGE):
        bodies = [
            Body(
                text=variant(text, chat_id * 100_000 + seq),
                typed=format_name == "chat",
                reply_to=seq - PAGE if start else None,
            )
            for seq in range(start + 1, start + PAGE + 1)
        ]
        load(chat_id, [Record(Kind.TEXT, 0, members[0].pk, body) for body in bodies])
    return chat_id


def _page_cost(author: User, name: str) -> Cost:
    chat_id = _worst_chat([author], name, 1)
    started = time.process_time()
    messages = present(chat_id, read.page(chat_id).entries)
    size = len(json_response({"messages": messages}).content)
    seconds = time.process_time() - started
    return Cost(seconds, size / sum(len(message["text"].encode()) for message in messages), size)


def _without_pause(server: stage.Server, *streams: Iterator[bytes]) -> Trouble:
    return lambda: asyncio.gather(*(wire.keep_asking(server.port, one, SECONDS) for one in streams))


def _sending(server: stage.Server, name: str) -> Trouble:
    """Into many chats, because the rate limit counts in each."""
    (user,), (text, format_name) = stage.people(1), WORST[name]
    headers, chat_ids = stage.bearer(user), [stage.channel([user]) for _ in range(100)]
    requests = (
        wire.request(
            "POST",
            f"/api/v1/chats/{chat_id}/messages",
            headers,
            json.dumps({"text": variant(text, number), "format": format_name}).encode(),
        )
        for number, chat_id in enumerate(cycle(chat_ids))
    )
    return _without_pause(server, requests)


def _scrolling(server: stage.Server, name: str) -> Trouble:
    pages = SCROLLED_CHARACTERS // (PAGE * len(WORST[name][0]))
    readers = stage.people(READERS)
    path = f"/api/v1/chats/{_worst_chat(readers, name, pages)}/messages"
    cursors = cycle(range(PAGE, (pages + 1) * PAGE, PAGE))

    def requests(headers: dict[str, str]) -> Iterator[bytes]:
        return (wire.request("GET", f"{path}?after={after}", headers) for after in cursors)

    return _without_pause(server, *(requests(stage.bearer(user)) for user in readers))


def _scrolling_threads(server: stage.Server, name: str) -> Trouble:
    readers = stage.people(READERS)
    chat_id, roots = stage.channel(readers), range(1, PAGE + 1)
    bodies = [Body(text=stage.TEXT) for _ in roots]
    bodies += [Body(text=variant(WORST[name][0], root), thread=root) for root in roots]
    load(chat_id, [Record(Kind.TEXT, 0, readers[0].pk, body) for body in bodies])
    path = f"/api/v1/chats/{chat_id}/messages?view=main"
    requests = (repeat(wire.request("GET", path, stage.bearer(user))) for user in readers)
    return _without_pause(server, *requests)


def _uploading(server: stage.Server) -> Trouble:
    """From as few accounts as the limit lets in, each upload at a kilobyte a second."""
    users = stage.people(UPLOADS // LARGE_AT_ONCE)
    path = f"/api/v1/chats/{stage.channel(users)}/files"
    form = {"Content-Type": "multipart/form-data; boundary=b", "Content-Length": "20000000"}
    heads = [wire.request("POST", path, stage.bearer(user) | form) for user in users]

    async def trickle(number: int, head: bytes) -> None:
        await asyncio.sleep(number / UPLOADS)
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        writer.write(head)
        for _ in range(SECONDS):
            writer.write(bytes(1000))
            with suppress(TimeoutError):
                raise RuntimeError(f"Refused: {await asyncio.wait_for(reader.read(300), 1)!r}")
        writer.close()

    return lambda: asyncio.gather(*map(trickle, count(), heads * LARGE_AT_ONCE))


@contextmanager
def _backing_up(bench: Bench) -> Iterator[Trouble]:
    pair, messages = stage.people(2), bench.size(5_000_000, 500_000)
    for _ in range(10):
        backup.fill(stage.channel(pair), pair, messages // 10)
    # Equal texts compress to almost nothing, and a real backup gives the disk work too.
    for number in range(bench.size(FILES, FILES // 10)):
        default_storage.save(f"{BACKED_UP}/{number}", ContentFile(os.urandom(FILE_BYTES)))
    aof.rewrite()  # or Redis would start one of its own in the middle
    with tempfile.TemporaryDirectory(dir=settings.TEST_RUN_DIR) as archives:
        yield lambda: asyncio.to_thread(stage.command, bench, "backup", archives)
    shutil.rmtree(default_storage.path(BACKED_UP))
