"""HTTP and WebSocket clients that do very little, so that the server is what is measured."""

import asyncio
import re
import resource
import time
from collections.abc import Callable, Iterable, Iterator, Mapping

CONTENT_LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)
UPGRADE = {
    "Upgrade": "websocket",
    "Connection": "Upgrade",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
    "Sec-WebSocket-Version": "13",
}
TEXT, PING, PONG = 0x1, 0x9, 0xA
OTHER_FILES = 200
BLOCK_BYTES = 65_536


def allow_sockets(count: int) -> None:
    _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 < hard < count + OTHER_FILES:
        raise SystemExit(
            f"{count:,} sockets do not fit the limit of {hard:,} open files (`ulimit -Hn`). "
            "Raise it, or choose a smaller --scale."
        )
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard, hard))


def request(method: str, path: str, headers: Mapping[str, str], body: bytes = b"") -> bytes:
    lines = [f"{method} {path} HTTP/1.1", "Host: 127.0.0.1"]
    if body:
        headers = {"Content-Type": "application/json", **headers, "Content-Length": str(len(body))}
    lines += [f"{name}: {value}" for name, value in headers.items()]
    return "\r\n".join([*lines, "", ""]).encode() + body


async def exchange(port: int, requests: Iterator[bytes], check: Callable[[bytes], bool]) -> None:
    """One keep-alive connection that takes requests from `requests` until there are none."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for one in requests:
        writer.write(one)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(CONTENT_LENGTH.findall(head)[0]))
        if not head.startswith(b"HTTP/1.1 200") or not check(body):
            raise RuntimeError(f"Wrong reply: {head[:40]!r} {body[:300]!r}")
    writer.close()


async def keep_asking(port: int, requests: Iterator[bytes], seconds: float) -> None:
    """It drops the replies as they come: joining a large one would delay other measuring."""
    ends = time.perf_counter() + seconds
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    while time.perf_counter() < ends:
        writer.write(next(requests))
        head = await reader.readuntil(b"\r\n\r\n")
        if not head.startswith(b"HTTP/1.1 200"):
            raise RuntimeError(f"Wrong reply: {head[:40]!r}")
        for left in range(int(CONTENT_LENGTH.findall(head)[0]), 0, -BLOCK_BYTES):
            await reader.readexactly(min(left, BLOCK_BYTES))
    writer.close()


async def requests_per_second(
    port: int,
    requests: Iterator[bytes],
    connections: int,
    check: Callable[[bytes], bool],
    seconds: float,
) -> tuple[float, int]:
    """The rate, and how many were made."""
    started, made = time.perf_counter(), 0

    def in_time() -> Iterator[bytes]:
        nonlocal made
        while time.perf_counter() < started + seconds:
            made += 1
            yield next(requests)

    await asyncio.gather(*(exchange(port, in_time(), check) for _ in range(connections)))
    return made / (time.perf_counter() - started), made


class Socket(asyncio.Protocol):
    """Hands `on_text` an empty text once it is open, then each frame's. It answers pings."""

    def __init__(self, handshake: bytes, on_text: Callable[["Socket", bytes], None]) -> None:
        self.handshake, self.on_text = handshake, on_text
        self.buffer, self.upgraded = b"", False
        self.ready = asyncio.get_running_loop().create_future()
        self.received: list[bytes] = []

    def connection_made(self, transport: asyncio.Transport) -> None:
        self.transport = transport
        transport.write(self.handshake)

    def connection_lost(self, exc: Exception | None) -> None:
        if not self.ready.done():
            self.ready.set_exception(ConnectionError("The server closed a socket."))

    def send(self, payload: bytes, opcode: int = TEXT) -> None:
        self.transport.write(bytes([0x80 | opcode, 0x80 | len(payload), 0, 0, 0, 0]) + payload)

    def data_received(self, data: bytes) -> None:
        data = self.buffer + data
        if not self.upgraded:
            _head, end, rest = data.partition(b"\r\n\r\n")
            self.upgraded, data = bool(end), rest if end else data
            if self.upgraded:
                self.on_text(self, b"")
        at = 0
        while self.upgraded and len(data) - at >= 2:
            length, start = data[at + 1], at + 2
            if length >= 126:
                start += 2 if length == 126 else 8
                length = int.from_bytes(data[at + 2 : start])
            if len(data) < start + length:
                break
            opcode, payload, at = data[at] & 0x0F, data[start : start + length], start + length
            if opcode == TEXT:
                self.on_text(self, payload)
            elif opcode == PING:
                self.send(payload, PONG)
        self.buffer = data[at:]


async def open_sockets(
    port: int,
    path: str,
    headers: Iterable[Mapping[str, str]],
    on_text: Callable[[Socket, bytes], None],
) -> list[Socket]:
    """One for each set of headers. `on_text` resolves `ready` at the server's greeting."""
    loop, at_once = asyncio.get_running_loop(), asyncio.Semaphore(50)

    async def open_one(own: Mapping[str, str]) -> Socket:
        async with at_once:
            socket = Socket(request("GET", path, {**UPGRADE, **own}), on_text)
            await loop.create_connection(lambda: socket, "127.0.0.1", port)
            await asyncio.wait_for(socket.ready, 60)
            return socket

    return await asyncio.gather(*map(open_one, headers))
