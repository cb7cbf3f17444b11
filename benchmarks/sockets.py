"""Many open sockets on one process while people chat: the time from sending to receiving."""

import asyncio
import json
import random
import re
import time
from collections.abc import Iterator

import uvloop

from benchmarks import stage, wire
from benchmarks.harness import Bench, Row, percentile
from chat.history.load import load
from chat.history.record import Body, Kind, Record

CHANNEL_SIZE, TABS = 10, 2
MESSAGES_PER_SECOND, SECONDS = 100, 30
SENT_AT = re.compile(rb'"text":"t(\d+)"')

Caller = tuple[int, dict[str, str]]


def run(bench: Bench) -> Iterator[Row]:
    wire.allow_many_sockets()
    callers: list[Caller] = []
    for _ in range(bench.size(10_000, 2000) // (CHANNEL_SIZE * TABS)):
        team = stage.people(CHANNEL_SIZE)
        chat_id = stage.channel(team)
        callers += [(chat_id, stage.bearer(user)) for user in team]

    searcher = stage.people(1)[0]
    load(stage.channel([searcher]), [Record(Kind.TEXT, 0, 0, Body(text=stage.TEXT))] * 300_000)
    search = wire.request("GET", "/api/v1/search?q=absent", stage.bearer(searcher))

    for name, latencies in uvloop.run(_measure(stage.tidechat(bench), callers, search)).items():
        note = (
            f"{len(callers) * TABS:,} sockets, {MESSAGES_PER_SECOND} messages a second for "
            f"{SECONDS} s; median {percentile(latencies, 0.5):.1f} ms"
        )
        yield Row(name, percentile(latencies, 0.99), "ms p99", lower_is_better=True, note=note)


async def _measure(
    server: stage.Server, callers: list[Caller], search: bytes
) -> dict[str, list[float]]:
    latencies: list[float] = []

    def on_text(socket: wire.Socket, text: bytes) -> None:
        latencies.extend((time.perf_counter_ns() - int(at)) / 1e6 for at in SENT_AT.findall(text))
        if text == b'{"type":"ready"}':
            socket.ready.set_result(None)

    async def talk() -> list[float]:
        rng, started, sends = random.Random(1), time.perf_counter(), []
        for number in range(MESSAGES_PER_SECOND * SECONDS):
            await asyncio.sleep(started + number / MESSAGES_PER_SECOND - time.perf_counter())
            chat_id, headers = rng.choice(callers)
            body = json.dumps({"text": f"t{time.perf_counter_ns()}"}).encode()
            request = wire.request("POST", f"/api/v1/chats/{chat_id}/messages", headers, body)
            sends.append(asyncio.create_task(wire.exchange(server.port, iter([request]), bool)))
        await asyncio.gather(*sends)
        await asyncio.sleep(2)
        assert len(latencies) == len(sends) * CHANNEL_SIZE * TABS, "Deliveries are missing."
        measured = latencies.copy()
        latencies.clear()
        return measured

    async def keep_searching() -> None:
        while True:
            await wire.exchange(server.port, iter([search]), bool)
            await asyncio.sleep(0.2)

    tabs = [headers for _chat_id, headers in callers for _ in range(TABS)]
    sockets = await wire.open_sockets(server.port, "/api/v1/events", tabs, on_text)
    calm = await talk()
    searching = asyncio.create_task(keep_searching())
    busy = await talk()
    assert not searching.done(), searching.exception()
    searching.cancel()
    for socket in sockets:
        socket.transport.abort()
    return {"send to receive": calm, "send to receive, beside long searches": busy}
