"""2,000 delayed messages a minute: how long after its time each one's live event is heard."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from benchmarks.harness import Bench, Row, against_best, memory_of, memory_row, percentile
from benchmarks.schedulers import (
    OURS,
    SCHEDULERS,
    Chats,
    Planned,
    enqueue_ahead,
    running,
)
from chat.history.record import Record
from chat.identity.actor import Actor
from chat.storage.client import events_channel, redis
from chat.storage.clock import from_ms, now_ms
from chat.storage.events import NEW, Event
from delayed import actions
from delayed.status import status
from retention import aof

STEP_MS = 30
SHORT_NOTICE_MS = 200
CRON_RUNS = 4
UNIT = "ms (p99)"

# What to do while listening, and when.
Chore = tuple[int, Callable[[], object]]


def run(bench: Bench) -> Iterator[Row]:
    count, others = bench.size(2000, 120), bench.size(1_000_000, 50_000)
    chats = Chats(bench.size(100, 20))
    late: dict[str, list[float]] = defaultdict(list)
    memory = 0
    # The minute is cut into rounds, which the contenders take in turn.
    for _ in range(bench.rounds):
        for name, scheduler in bench.taking_part(SCHEDULERS).items():
            with running(bench, scheduler, chats) as pid:
                offsets = _offsets(bench, -(-count // bench.rounds))
                late[name] += _listen(chats, enqueue_ahead(scheduler, chats, offsets))
                memory = memory_of(pid) if scheduler is OURS else memory
    p99 = {name: percentile(values, 0.99) for name, values in late.items()}
    note = _ours("lateness", late["ours"], f"one every {STEP_MS / bench.scale:g} ms").note
    yield against_best("lateness", p99, UNIT, note, lower_is_better=True)
    yield memory_row("lateness", memory, f"{count:,} messages")
    if bench.alone:
        return

    yield _ours("lateness_short_notice", _short_notice(bench, chats, count), "200 ms ahead")
    yield _ours("lateness_hand_over", _by_cron(bench, chats, count), "from cron runs")

    tomorrow = now_ms() + 86_400_000
    for first in range(0, others, 100_000):
        OURS.enqueue(chats.plan(range(tomorrow + first, tomorrow + min(others, first + 100_000))))
    aof.rewrite()
    with running(bench, OURS, chats):
        crowded = _listen(chats, enqueue_ahead(OURS, chats, _offsets(bench, count)))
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


def _short_notice(bench: Bench, chats: Chats, count: int) -> list[float]:
    def schedule(one: Planned) -> None:
        actions.schedule(Actor(one.author_id), one.chat_id, one.text, from_ms(one.due_ms))

    with running(bench, OURS, chats):
        start = now_ms() + 1000
        planned = chats.plan([start + offset for offset in _offsets(bench, count)])
        chores = [(one.due_ms - SHORT_NOTICE_MS, partial(schedule, one)) for one in planned]
        return _listen(chats, planned, chores)


def _by_cron(bench: Bench, chats: Chats, count: int) -> list[float]:
    """A shortened cron minute, so that the messages cross several hand-overs."""
    offsets = _offsets(bench, count)
    minute_ms, runs = max(2000, offsets[-1] // CRON_RUNS + 1000), []

    def start_run() -> None:
        runs.append(bench.install.spawn("deliver_delayed", f"--tick-seconds={minute_ms / 1000}"))

    last_tick, first_ms = status().last_tick_ms, now_ms()
    start_run()
    runs[0].wait_for(lambda: status().last_tick_ms != last_tick)
    planned = enqueue_ahead(OURS, chats, offsets)
    starts = range(first_ms + minute_ms, planned[-1].due_ms, minute_ms)
    late = _listen(chats, planned, [(at, start_run) for at in starts])
    for process in runs:
        process.terminate()
        process.wait(60)
    return late


def _listen(chats: Chats, planned: Sequence[Planned], chores: Sequence[Chore] = ()) -> list[float]:
    late: list[float] = []
    to_do, gives_up = list(reversed(chores)), planned[-1].due_ms / 1000 + 30
    with redis().pubsub(ignore_subscribe_messages=True) as events:
        events.subscribe(events_channel())
        while len(late) < len(planned) and time.time() < gives_up:
            wait = to_do[-1][0] / 1000 - time.time() if to_do else 1
            if wait <= 0:
                to_do.pop()[1]()
            elif message := events.get_message(timeout=wait):
                heard_ms = time.time() * 1000
                late += [
                    heard_ms - int(Record.decode(event.payload).body.text.split()[0])
                    for event in Event.decode(message["data"]).unpacked()
                    if event.kind == NEW
                ]
    chats.check_arrivals(planned)
    return late
