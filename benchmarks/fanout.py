"""Rows `fanout`, `burst` and `fanout_c`: one channel, many sockets on one server process.

Every contender stores each message in a Redis list and gives every socket the same event. The
sender is this process. A step ends when every socket has every message of that step.
"""

import asyncio
import re
import statistics
import sys
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial

import httpx
import socketio
import uvloop
from django.conf import settings
from redis.asyncio import Redis

from benchmarks import stage, wire
from benchmarks.harness import ROUND_SECONDS, Bench, Row, against_best
from benchmarks.peers import channels_chat, nchan
from chat.identity.actor import Actor
from chat.live.frames import encode
from chat.messages import actions
from chat.messages.present import Message, present_one

SOCKETS, BURST = 2000, 20
IN_C = "nginx with nchan"
UNITS = {"fanout": "deliveries/s", "burst": "deliveries/s", "socket memory": "KiB/socket"}
NUMBER = re.compile(rb'"text":"n(\d+) ')

Sender = Callable[[str], Awaitable[object]]


@dataclass
class Contender:
    start: Callable[[], stage.Server]
    path: str
    # Made inside the event loop: a function that sends one message.
    sender: Callable[[stage.Server], Sender]
    # What its first frame starts with, once it will deliver. Empty: it sends none.
    greeting: bytes = b'{"type":"ready"'


def run(bench: Bench) -> Iterator[Row]:
    count = bench.size(SOCKETS, SOCKETS)
    wire.allow_sockets(count)
    users = stage.people(count)
    headers = [stage.bearer(user) for user in users]
    contenders = _contenders(bench, stage.channel(users), Actor.of(users[0]), count)

    results: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(bench.rounds):
        for name, contender in bench.taking_part(contenders).items():
            server = contender.start()
            server.wait_until_idle()
            figures = uvloop.run(_measure(server, contender, headers))
            server.stop()
            for row, figure in figures.items():
                results[row][name].append(figure)

    medians = {
        row: {name: statistics.median(figures) for name, figures in by_name.items()}
        for row, by_name in results.items()
    }
    size = f"{len(users):,} sockets"
    for row, unit in UNITS.items():
        figures, lower_is_better = medians[row], row == "socket memory"
        in_python = {name: figure for name, figure in figures.items() if name != IN_C}
        yield against_best(row, in_python, unit, size, lower_is_better=lower_is_better)
        if IN_C in figures:
            # Where the clients need most of a core, they are the limit and not the server.
            loads = [
                f"{name}: server {medians[f'{row} server'][name]:.0%} of a core, "
                f"clients {medians[f'{row} clients'][name]:.0%}"
                for name in ("ours", IN_C)
                if not lower_is_better
            ]
            note = "; ".join([size, *loads])
            yield Row(f"{row}_c", figures["ours"], unit, figures[IN_C], IN_C, lower_is_better, note)


def _contenders(bench: Bench, chat_id: int, author: Actor, sockets: int) -> dict[str, Contender]:
    sample = present_one(chat_id, actions.send(author, chat_id, stage.TEXT))

    def ours(server: stage.Server) -> Sender:
        async def send(text: str) -> None:
            actions.send(author, chat_id, text)

        return send

    contenders = {
        "ours": Contender(lambda: stage.tidechat(bench), "/api/v1/events", ours),
        "python-socketio": _socketio(bench, sample),
    }
    if not bench.quick:  # It is the slowest, and so decides no ratio.
        layers = channels_chat.LAYERS.items()
        contenders |= {name: _channels(bench, sample, backend) for name, backend in layers}
    if nchan.is_installed():
        contenders[IN_C] = _nchan(bench, sample, sockets)
    else:
        print("  No fanout_c: install nginx and libnginx-mod-nchan.", file=sys.stderr)
    return contenders


def _socketio(bench: Bench, sample: Message) -> Contender:
    def sender(server: stage.Server) -> Sender:
        manager = socketio.AsyncRedisManager(settings.REDIS_URL, write_only=True)
        return _stored_then(sample, lambda event: manager.emit("message", event, room="room"))

    start = partial(stage.uvicorn, bench, "benchmarks.peers.socketio_chat:application")
    return Contender(start, "/socket.io/?EIO=4&transport=websocket", sender, greeting=b"40")


def _channels(bench: Bench, sample: Message, backend: str) -> Contender:
    def sender(server: stage.Server) -> Sender:
        layer, group = channels_chat.layer(backend, settings.REDIS_URL), channels_chat.GROUP
        return _stored_then(
            sample,
            lambda event: layer.group_send(group, {"type": "chat.message", "json": encode(event)}),
        )

    def start() -> stage.Server:
        bench.install.redis().delete(f"asgi:group:{channels_chat.GROUP}")  # The last round's.
        env = {"LAYER": backend, "DJANGO_SETTINGS_MODULE": ""}
        return stage.uvicorn(bench, "benchmarks.peers.channels_chat:application", env)

    return Contender(start, "/", sender)


def _nchan(bench: Bench, sample: Message, sockets: int) -> Contender:
    def sender(server: stage.Server) -> Sender:
        client = httpx.AsyncClient(base_url=f"http://127.0.0.1:{server.port}")
        return _stored_then(sample, lambda event: client.post("/publish", content=encode(event)))

    return Contender(partial(nchan.start, bench, sockets), "/listen", sender, greeting=b"")


def _stored_then(sample: Message, publish: Callable[[dict], Awaitable[object]]) -> Sender:
    redis = Redis.from_url(settings.REDIS_URL)

    async def send(text: str) -> None:
        message = sample | {"text": text, "html": f"<p>{text}</p>\n"}
        await redis.rpush("peer:history", text)
        await publish({"type": "message", "chat_id": sample["chat_id"], "message": message})

    return send


class Crowd:
    """Counts down the deliveries of a step."""

    def __init__(self, greeting: bytes) -> None:
        self.greeting = greeting
        self.missing = 0
        self.complete = asyncio.Event()

    def on_text(self, socket: wire.Socket, text: bytes) -> None:
        if numbers := NUMBER.findall(text):
            socket.received += numbers
            self.missing -= len(numbers)
            if not self.missing:
                self.complete.set()
        elif text.startswith(self.greeting) and not socket.ready.done():
            socket.ready.set_result(None)
        elif reply := {b"0": b"40", b"2": b"3"}.get(text[:1]):  # Socket.IO's greeting and ping.
            socket.send(reply)


async def _measure(
    server: stage.Server, contender: Contender, headers: list[dict[str, str]]
) -> dict[str, float]:
    crowd, send = Crowd(contender.greeting), contender.sender(server)
    # The first few bring up the threads and connections, which are no cost of a socket.
    first = len(headers) // 10
    sockets = await wire.open_sockets(server.port, contender.path, headers[:first], crowd.on_text)
    before = server.memory()
    sockets += await wire.open_sockets(server.port, contender.path, headers[first:], crowd.on_text)
    memory = (server.memory() - before) / (len(headers) - first) / 1024

    async def timed(row: str, at_once: int, seconds: float) -> dict[str, float]:
        sent, started = 0, time.perf_counter()
        server_cpu, own_cpu = server.cpu_seconds(), time.process_time()
        while not sent or time.perf_counter() < started + seconds:
            crowd.missing = at_once * len(sockets)
            crowd.complete.clear()
            for number in range(sent, sent + at_once):
                await send(f"n{number} {stage.TEXT}"[:100])
            sent += at_once
            await asyncio.wait_for(crowd.complete.wait(), 300)
        took = time.perf_counter() - started
        figures = {
            row: sent * len(sockets) / took,
            f"{row} server": (server.cpu_seconds() - server_cpu) / took,
            f"{row} clients": (time.process_time() - own_cpu) / took,
        }
        for socket in sockets:
            numbers = sorted(map(int, socket.received))
            assert numbers == [*range(sent)], "A socket missed or repeated a message."
            socket.received.clear()
        return figures

    await timed("warm-up", 1, 0)
    figures = await timed("fanout", 1, ROUND_SECONDS) | await timed("burst", BURST, ROUND_SECONDS)
    for socket in sockets:
        socket.transport.abort()
    return figures | {"socket memory": memory}
