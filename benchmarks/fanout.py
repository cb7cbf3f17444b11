"""Rows `fanout` and `burst`: one channel, many sockets on one server process.

Every contender stores each message in a Redis list and gives every socket the same event. The
sender is this process. A step ends when every socket has every message of that step.
"""

import asyncio
import re
import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass

import socketio
import uvloop
from django.conf import settings
from redis.asyncio import Redis

from benchmarks import stage, wire
from benchmarks.harness import Bench, Row, against_best
from benchmarks.peers import channels_chat
from chat.identity.actor import Actor
from chat.live.frames import encode
from chat.messages import actions
from chat.messages.present import present_one

BURST = 20
MARK = b'"text":"n'
NUMBER = re.compile(rb'"text":"n(\d+) ')


@dataclass
class Contender:
    start: Callable[[], stage.Server]
    path: str
    # Made inside the event loop: a function that sends one message.
    sender: Callable[[], Callable[[str], Awaitable[object]]]


def run(bench: Bench) -> Iterator[Row]:
    count = bench.size(2000, 1000)
    wire.allow_sockets(count)
    users = stage.people(count)
    headers = [stage.bearer(user) for user in users]
    contenders = _contenders(bench, stage.channel(users), Actor.of(users[0]))

    results: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for _ in range(bench.rounds):
        for name, contender in bench.taking_part(contenders).items():
            server = contender.start()
            figures = uvloop.run(_measure(server, contender, headers, 1 if bench.quick else 3))
            server.stop()
            for row, figure in figures.items():
                results[row][name].append(figure)

    for row, by_name in results.items():
        medians = {name: statistics.median(figures) for name, figures in by_name.items()}
        is_memory = row == "socket memory"
        unit = "KiB/socket" if is_memory else "deliveries/s"
        yield against_best(row, medians, unit, f"{len(users):,} sockets", lower_is_better=is_memory)


def _contenders(bench: Bench, chat_id: int, author: Actor) -> dict[str, Contender]:
    sample = present_one(chat_id, actions.send(author, chat_id, stage.TEXT))

    def stored_then(
        publish: Callable[[dict], Awaitable[object]],
    ) -> Callable[[str], Awaitable[None]]:
        redis = Redis.from_url(settings.REDIS_URL)

        async def send(text: str) -> None:
            message = sample | {"text": text, "html": f"<p>{text}</p>\n"}
            await redis.rpush("peer:history", text)
            await publish({"type": "message", "chat_id": chat_id, "message": message})

        return send

    def ours() -> Callable[[str], Awaitable[object]]:
        async def send(text: str) -> None:
            actions.send(author, chat_id, text)

        return send

    def by_socketio() -> Callable[[str], Awaitable[None]]:
        manager = socketio.AsyncRedisManager(settings.REDIS_URL, write_only=True)
        return stored_then(lambda event: manager.emit("message", event, room="room"))

    def channels(backend: str) -> Contender:
        def sender() -> Callable[[str], Awaitable[None]]:
            layer, group = channels_chat.layer(backend, settings.REDIS_URL), channels_chat.GROUP
            return stored_then(
                lambda event: layer.group_send(
                    group, {"type": "chat.message", "json": encode(event)}
                )
            )

        def start() -> stage.Server:
            bench.install.redis().delete(f"asgi:group:{channels_chat.GROUP}")  # The last round's.
            env = {"LAYER": backend, "DJANGO_SETTINGS_MODULE": ""}
            return stage.uvicorn(bench, "benchmarks.peers.channels_chat:application", env)

        return Contender(start, "/", sender)

    return {
        "ours": Contender(lambda: stage.tidechat(bench), "/api/v1/events", ours),
        "python-socketio": Contender(
            lambda: stage.uvicorn(bench, "benchmarks.peers.socketio_chat:application"),
            "/socket.io/?EIO=4&transport=websocket",
            by_socketio,
        ),
        **{name: channels(backend) for name, backend in channels_chat.LAYERS.items()},
    }


class Crowd:
    """Counts down the deliveries of a step."""

    def __init__(self) -> None:
        self.missing = 0
        self.complete = asyncio.Event()

    def on_text(self, socket: wire.Socket, text: bytes) -> None:
        if count := text.count(MARK):
            socket.received.append(text)
            self.missing -= count
            if not self.missing:
                self.complete.set()
        elif text.startswith((b'{"type":"ready"', b"40")):
            socket.ready.set_result(None)
        elif reply := {b"0": b"40", b"2": b"3"}.get(text[:1]):  # Socket.IO's greeting and ping.
            socket.send(reply)


async def _measure(
    server: stage.Server, contender: Contender, headers: list[dict[str, str]], repeats: int
) -> dict[str, float]:
    crowd, send = Crowd(), contender.sender()
    # The first few bring up the threads and connections, which are no cost of a socket.
    first = len(headers) // 10
    sockets = await wire.open_sockets(server.port, contender.path, headers[:first], crowd.on_text)
    before = server.memory()
    sockets += await wire.open_sockets(server.port, contender.path, headers[first:], crowd.on_text)
    memory = (server.memory() - before) / (len(headers) - first) / 1024

    async def rate(steps: int, at_once: int) -> float:
        started = time.perf_counter()
        for step in range(steps):
            crowd.missing = at_once * len(sockets)
            crowd.complete.clear()
            for number in range(step * at_once, (step + 1) * at_once):
                await send(f"n{number} {stage.TEXT}"[:100])
            await asyncio.wait_for(crowd.complete.wait(), 300)
        seconds = time.perf_counter() - started
        for socket in sockets:
            numbers = sorted(map(int, NUMBER.findall(b"".join(socket.received))))
            assert numbers == [*range(steps * at_once)], "A socket missed or repeated a message."
            socket.received.clear()
        return steps * at_once * len(sockets) / seconds

    await rate(1, 1)
    figures = {"fanout": await rate(10 * repeats, 1), "burst": await rate(repeats, BURST)}
    for socket in sockets:
        socket.transport.abort()
    return figures | {"socket memory": memory}
