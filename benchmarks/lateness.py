"""2,000 delayed messages a minute: how long after its time each one reaches a WebSocket.

The peers' tasks append as a send does, so the same web server tells the same reader of them.
"""

import asyncio
import re
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import uvloop

from benchmarks import stage, wire
from benchmarks.harness import Bench, Row, against_best, memory_of, memory_row, percentile
from benchmarks.schedulers import (
    OURS,
    SCHEDULERS,
    Chats,
    Planned,
    enqueue_ahead,
    running,
)
from chat.identity.actor import Actor
from chat.storage.clock import from_ms, now_ms
from delayed import actions
from delayed.status import status
from retention import aof

STEP_MS = 30
SHORT_NOTICE_MS = 200
CRON_RUNS = 4
UNIT = "ms (p99)"
DUE_MS = re.compile(rb'"text":"(\d+) ')

# What to do while listening, and when.
Chore = tuple[int, Callable[[], object]]


class Reader:
    """Somebody with a tab open, who is in all the chats."""

    def __init__(self, port: int, chats: Chats) -> None:
        self.port, self.chats, self.headers = port, chats, stage.bearer(chats.reader)

    def listen(self, planned: Sequence[Planned], chores: Sequence[Chore] = ()) -> list[float]:
        """How many milliseconds after its time each message was heard."""
        late = uvloop.run(self._listen(planned, chores))
        self.chats.check_arrivals(planned)
        return late

    async def _listen(self, planned: Sequence[Planned], chores: Sequence[Chore]) -> list[float]:
        late: list[float] = []
        heard_all = asyncio.Event()

        def on_text(socket: wire.Socket, text: bytes) -> None:
            heard_ms = time.time() * 1000
            late.extend(heard_ms - int(due_ms) for due_ms in DUE_MS.findall(text))
            if not socket.ready.done():
                socket.ready.set_result(None)
            if len(late) >= len(planned):
                heard_all.set()

        (socket,) = await wire.open_sockets(self.port, "/api/v1/events", [self.headers], on_text)
        for at_ms, chore in chores:
            await asyncio.sleep(at_ms / 1000 - time.time())
            chore()
        await asyncio.wait_for(heard_all.wait(), planned[-1].due_ms / 1000 - time.time() + 30)
        socket.transport.abort()
        return late


def run(bench: Bench) -> Iterator[Row]:
    count, others = bench.size(2000, 600), bench.size(1_000_000, 50_000)
    chats = Chats(bench.size(100, 100))
    reader = Reader(stage.tidechat(bench).port, chats)
    late: dict[str, list[float]] = defaultdict(list)
    memory = 0
    # The minute is cut into rounds, which the contenders take in turn.
    for _ in range(bench.rounds):
        for name, scheduler in bench.taking_part(SCHEDULERS).items():
            with running(bench, scheduler, chats) as pid:
                offsets = _offsets(bench, -(-count // bench.rounds))
                late[name] += reader.listen(enqueue_ahead(scheduler, chats, offsets))
                memory = memory_of(pid) if scheduler is OURS else memory
    p99 = {name: percentile(values, 0.99) for name, values in late.items()}
    note = _ours("lateness", late["ours"], f"one every {STEP_MS / bench.scale:g} ms").note
    yield against_best("lateness", p99, UNIT, note, lower_is_better=True)
    yield memory_row("lateness", memory, f"{count:,} messages")
    if bench.alone:
        return

    count = bench.size(2000, 200)
    yield _ours("lateness_short_notice", _short_notice(bench, reader, count), "200 ms ahead")
    yield _ours("lateness_hand_over", _by_cron(bench, reader, count), "from cron runs")

    tomorrow = now_ms() + 86_400_000
    for first in range(0, others, 100_000):
        OURS.enqueue(chats.plan(range(tomorrow + first, tomorrow + min(others, first + 100_000))))
    aof.rewrite()
    with running(bench, OURS, chats):
        crowded = reader.listen(enqueue_ahead(OURS, chats, _offsets(bench, count)))
    yield _ours("lateness_crowded", crowded, f"{others:,} others pending")


def _ours(name: str, late: Sequence[float], note: str) -> Row:
    if min(late) < 0:
        raise RuntimeError(f"{name}: a message arrived {-min(late):.3f} ms early.")
    spread = f"median {percentile(late, 0.5):.1f}, worst {max(late):.1f}, none early"
    note = f"{len(late):,} messages, {note}; {spread}"
    return Row(name, percentile(late, 0.99), UNIT, lower_is_better=True, note=note)


def _offsets(bench: Bench, count: int) -> list[int]:
    """A larger scale puts more messages into the same time."""
    return [round(number * STEP_MS / bench.scale) for number in range(count)]


def _short_notice(bench: Bench, reader: Reader, count: int) -> list[float]:
    def schedule(one: Planned) -> None:
        # If this process has stalled, the message is late rather than refused.
        send_at = from_ms(max(one.due_ms, now_ms() + SHORT_NOTICE_MS // 2))
        actions.schedule(Actor(one.author_id), one.chat_id, one.text, send_at)

    with running(bench, OURS, reader.chats):
        start = now_ms() + 1000
        planned = reader.chats.plan([start + offset for offset in _offsets(bench, count)])
        chores = [(one.due_ms - SHORT_NOTICE_MS, partial(schedule, one)) for one in planned]
        return reader.listen(planned, chores)


def _by_cron(bench: Bench, reader: Reader, count: int) -> list[float]:
    """A shortened cron minute, so that the messages cross several hand-overs."""
    offsets = _offsets(bench, count)
    minute_ms, runs = max(2000, offsets[-1] // CRON_RUNS + 1000), []

    def start_run() -> None:
        runs.append(bench.install.spawn("deliver_delayed", f"--tick-seconds={minute_ms / 1000}"))

    last_tick, first_ms = status().last_tick_ms, now_ms()
    start_run()
    runs[0].wait_for(lambda: status().last_tick_ms != last_tick)
    planned = enqueue_ahead(OURS, reader.chats, offsets)
    starts = range(first_ms + minute_ms, planned[-1].due_ms, minute_ms)
    late = reader.listen(planned, [(at, start_run) for at in starts])
    for process in runs:
        process.terminate()
        process.wait(60)
    return late
