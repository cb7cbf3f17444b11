"""Rows `backup`: what a backup costs Redis, with all messages in one chat and in many."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from benchmarks import stage
from benchmarks.harness import Bench, Row
from chat.history.load import BATCH, load
from chat.history.record import Body, Kind, Record
from chat.history.trim import erase
from chat.identity.actor import Actor
from chat.messages import actions
from chat.models import User
from chat.storage.client import redis
from chat.storage.clock import now_ms
from retention import aof

PER_SMALL_CHAT = 1000
SLOW_MICROSECONDS = 500


def run(bench: Bench) -> Iterator[Row]:
    messages = bench.size(5_000_000, 500_000)
    pair = stage.people(2)
    for name, count in [("one chat", 1), ("many chats", max(2, messages // PER_SMALL_CHAT))]:
        chat_ids = [stage.channel(pair) for _ in range(count)]
        for chat_id in chat_ids:
            fill(chat_id, pair, messages // count)
        aof.rewrite()  # or Redis would start one of its own in the middle
        seconds, longest_ms, growth = _back_up_while_sending(bench, pair[0], chat_ids[0])
        note = f"{messages:,} messages in {count:,} chats, one being written to; {seconds:.0f} s"
        yield Row(f"backup, {name}: longest call", longest_ms, "ms", None, None, True, note)
        yield Row(f"backup, {name}: extra memory", 100 * growth, "%", None, None, True, note)
        for chat_id in chat_ids:
            erase(chat_id)


def fill(chat_id: int, pair: list[User], count: int) -> None:
    """Every tenth message is a mention, so that there is an index to save too."""
    now, (author, other) = now_ms(), pair
    bodies = [Body(text=stage.TEXT, mentions=[other.pk]), *[Body(text=stage.TEXT)] * 9]
    batch = [Record(Kind.TEXT, now, author.pk, body) for body in bodies] * (BATCH // 10)
    for start in range(0, count, len(batch)):
        load(chat_id, batch[: count - start])


def _back_up_while_sending(bench: Bench, author: User, chat_id: int) -> tuple[float, float, float]:
    """Its seconds, the longest call in Redis's slow log, and the share that memory grew by."""
    server, done, path = redis(), threading.Event(), settings.TEST_RUN_DIR / "backup.zip"
    before = server.info("memory")["used_memory"]
    server.config_set("slowlog-log-slower-than", SLOW_MICROSECONDS)

    def send_and_watch() -> tuple[int, int]:
        longest, most = SLOW_MICROSECONDS, before
        while not done.wait(0.02):
            actions.send(Actor.of(author), chat_id, stage.TEXT)
            most = max(most, server.info("memory")["used_memory"])
            slow, _ = server.pipeline().slowlog_get(-1).slowlog_reset().execute()
            longest = max([longest, *(call["duration"] for call in slow)])
        return longest, most

    server.slowlog_reset()
    with ThreadPoolExecutor(1) as thread:
        watching = thread.submit(send_and_watch)
        try:
            _, seconds, _ = stage.command(bench, "backup", path)
        finally:
            done.set()
    path.unlink()
    server.config_set("slowlog-log-slower-than", 10_000)
    longest, most = watching.result()
    return seconds, longest / 1000, most / before - 1
