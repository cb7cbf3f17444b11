"""Many delayed messages due at one instant: how many a second reach their chats."""

import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.harness import Bench, Row, against_best, memory_of, memory_row, seconds_of
from benchmarks.schedulers import SCHEDULERS, Chats, Scheduler, enqueue_ahead, running
from chat.history.span import spans
from chat.storage.client import redis
from delayed.store.keys import all_shards
from delayed.store.sending import BATCH
from retention import aof

BARE_LOOP = (Path(__file__).parent / "peers" / "bare_loop.lua").read_text()
PATIENCE_SECONDS = 600


def run(bench: Bench) -> Iterator[Row]:
    count, peer_count = bench.size(100_000, 30_000), bench.size(2000, 500)
    chats = Chats(bench.size(1000, 300))
    memory: dict[str, int] = {}

    def rate(name: str) -> float:
        size = count if name == "ours" else peer_count
        per_second, memory[name] = _drain(bench, SCHEDULERS[name], chats, size)
        return per_second

    contenders = {name: partial(rate, name) for name in SCHEDULERS}
    contenders["bare"] = partial(_bare_rate, chats, count, popped_at_once=1)
    contenders["bulk"] = partial(_bare_rate, chats, count, popped_at_once=BATCH)
    rates = bench.in_turn(contenders)
    bare, bulk = rates.pop("bare", 0), rates.pop("bulk", 0)
    note = f"{count:,} into {len(chats.members):,} chats"
    of_peers = "" if bench.alone else f" (peers: {peer_count:,})"
    yield against_best("drain", rates, "messages/s", note + of_peers)
    yield memory_row("drain", memory["ours"], note)
    if not bench.alone:
        note += f"; the loop with one ZPOPMIN for {BATCH:,} messages: {bulk:,.0f}"
        yield Row("drain_vs_bare", rates["ours"], "messages/s", bare, "bare Lua loop", note=note)


def _drain(bench: Bench, scheduler: Scheduler, chats: Chats, count: int) -> tuple[float, int]:
    """Messages a second, and the bytes that its processes hold at the end."""

    def stored() -> int:
        return sum(span.last_seq for span in spans(dict.fromkeys(chats.members, 0)).values())

    aof.rewrite()
    with running(bench, scheduler, chats) as pid:
        goal = stored() + count
        planned = enqueue_ahead(scheduler, chats, [0] * count)
        # The time comes from the records, so looking seldom costs no accuracy and disturbs least.
        time.sleep(planned[0].due_ms / 1000 - time.time() + count / 30_000)
        gives_up = time.monotonic() + PATIENCE_SECONDS
        while stored() < goal and time.monotonic() < gives_up:
            time.sleep(2)
        memory = memory_of(pid)
    # The next round is not to begin with this one's archiving.
    redis().unlink(*(shard.receipts for shard in all_shards()))
    milliseconds = max(1, chats.check_arrivals(planned) - planned[0].due_ms)
    # Nor with a longer history, which Redis would have to write out again.
    chats.forget_history()
    return count / milliseconds * 1000, memory


def _bare_rate(chats: Chats, count: int, popped_at_once: int) -> float:
    members = [f"bare{one.chat_id}:{one.text}" for one in chats.plan([0] * count)]
    for first in range(0, count, 10_000):
        redis().zadd("bare", dict.fromkeys(members[first : first + 10_000], 0))
    aof.rewrite()
    move = redis().register_script(BARE_LOOP)

    def drain() -> None:
        while move(["bare"], [BATCH, popped_at_once]):
            pass

    seconds, lists = seconds_of(drain), [f"bare{chat_id}" for chat_id in chats.members]
    if sum(map(redis().llen, lists)) != count:
        raise RuntimeError("The bare loop lost messages.")
    redis().unlink(*lists)
    return count / seconds
