"""Many open sockets on one process while people chat: the time from sending to receiving."""

import asyncio
import gc
import json
import random
import re
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from io import BytesIO
from pathlib import Path

import httpx
import uvloop
from PIL import Image

from benchmarks import imports, stage, wire
from benchmarks.bystanders import PER_SECOND, Trouble, on_schedule
from benchmarks.harness import Bench, Row, percentile
from chat.history.load import load
from chat.history.record import Body, Kind, Record

CHANNEL_SIZE, TABS = 10, 2
SECONDS = 10
PAUSE_SECONDS = 0.2
PHOTO_SIZE = 4000, 3000
SENT_AT = re.compile(rb'"text":"t(\d+)"')

Caller = tuple[int, dict[str, str]]


def run(bench: Bench) -> Iterator[Row]:
    sockets = bench.size(10_000, 2000)
    wire.allow_sockets(sockets)
    callers: list[Caller] = []
    for _ in range(sockets // (CHANNEL_SIZE * TABS)):
        team = stage.people(CHANNEL_SIZE)
        chat_id = stage.channel(team)
        callers += [(chat_id, stage.bearer(user)) for user in team]

    server = stage.tidechat(bench)
    with tempfile.TemporaryDirectory() as folder:
        chores = {
            "send to receive": partial(asyncio.sleep, SECONDS),
            "send to receive, beside searches": _searching(server),
            "send to receive, beside uploads": _uploading(server),
            "send to receive, beside an import": _importing(bench, Path(folder)),
        }
        server.wait_until_idle()
        results = uvloop.run(_measure(server, callers, chores, bench.rounds))
    for name, latencies in results.items():
        note = (
            f"{len(callers) * TABS:,} sockets, {PER_SECOND} messages a second; "
            f"median {percentile(latencies, 0.5):.1f} ms, worst {max(latencies):.0f}"
        )
        yield Row(name, percentile(latencies, 0.99), "ms p99", lower_is_better=True, note=note)


def _again_and_again(request: Callable[[], Awaitable[object]]) -> Trouble:
    async def chore() -> None:
        ends = time.monotonic() + SECONDS
        while time.monotonic() < ends:
            await request()
            await asyncio.sleep(PAUSE_SECONDS)

    return chore


def _searching(server: stage.Server) -> Trouble:
    """By author, in a long chat."""
    (user,) = stage.people(1)
    load(stage.channel([user]), [Record(Kind.TEXT, 0, 0, Body(text=stage.TEXT))] * 300_000)
    search = wire.request("GET", f"/api/v1/search?q=from:{user.username}", stage.bearer(user))
    return _again_and_again(lambda: wire.exchange(server.port, iter([search]), bool))


def _uploading(server: stage.Server) -> Trouble:
    """Photos of 12 megapixels, each of which gets a thumbnail."""
    (user,), photo = stage.people(1), BytesIO()
    Image.effect_noise(PHOTO_SIZE, 30).convert("RGB").save(photo, "JPEG", quality=85)
    form = httpx.Request("POST", "/", files={"file": ("photo.jpg", photo.getvalue())})
    headers = stage.bearer(user) | {"Content-Type": form.headers["Content-Type"]}
    path = f"/api/v1/chats/{stage.channel([user])}/files"
    upload = wire.request("POST", path, headers, form.read())
    return _again_and_again(
        lambda: wire.exchange(server.port, iter([upload]), lambda reply: b"image/jpeg" in reply)
    )


def _importing(bench: Bench, folder: Path) -> Trouble:
    exports = []
    for number in range(bench.rounds):
        (own := folder / str(number)).mkdir()
        exports.append(imports.write_slack(own, 150_000, number))
    return lambda: asyncio.to_thread(stage.command, bench, "import_slack", exports.pop())


async def _measure(
    server: stage.Server, callers: list[Caller], chores: dict[str, Trouble], rounds: int
) -> dict[str, list[float]]:
    latencies: list[float] = []
    rng = random.Random(1)

    def on_text(socket: wire.Socket, text: bytes) -> None:
        latencies.extend((time.perf_counter_ns() - int(at)) / 1e6 for at in SENT_AT.findall(text))
        if text == b'{"type":"ready"}':
            socket.ready.set_result(None)

    async def send(_number: int) -> None:
        chat_id, headers = rng.choice(callers)
        body = json.dumps({"text": f"t{time.perf_counter_ns()}"}).encode()
        request = wire.request("POST", f"/api/v1/chats/{chat_id}/messages", headers, body)
        await wire.exchange(server.port, iter([request]), bool)

    async def talk_beside(chore: Trouble) -> list[float]:
        sends = await on_schedule(chore, send)
        await asyncio.sleep(1)
        assert len(latencies) == len(sends) * CHANNEL_SIZE * TABS, "Deliveries are missing."
        measured = latencies.copy()
        latencies.clear()
        return measured

    tabs = [headers for _chat_id, headers in callers for _ in range(TABS)]
    sockets = await wire.open_sockets(server.port, "/api/v1/events", tabs, on_text)
    gc.freeze()  # Or this process's own collections would count as the server's delays.
    results: dict[str, list[float]] = {name: [] for name in chores}
    for _ in range(rounds):
        for name, chore in chores.items():
            results[name] += await talk_beside(chore)
    for socket in sockets:
        socket.transport.abort()
    return results
