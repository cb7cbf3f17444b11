import asyncio

from chat.live.outlet import MAX_BACKLOG, TOO_SLOW, Outlet


class Wire:
    """The server's side of a socket, which can stop taking frames."""

    def __init__(self):
        self.frames, self.writable = [], asyncio.Event()

    async def send(self, message):
        await self.writable.wait()
        self.frames.append(message["text"])


def test_a_socket_that_lags_gets_what_waited_as_one_frame():
    async def story():
        wire = Wire()
        outlet = Outlet(wire.send)
        for text in "1", "2", "[3,4]":
            outlet.write(text)
        wire.writable.set()
        await asyncio.sleep(0.01)
        outlet.write("5")
        return wire.frames

    assert asyncio.run(story()) == ["1", "[2,3,4]", "5"]


def test_a_socket_too_far_behind_is_closed():
    async def story():
        outlet = Outlet(Wire().send)
        for _ in range(3):
            outlet.write("x" * (MAX_BACKLOG // 2 + 1))
        return outlet.closed.result()

    assert asyncio.run(story()) == TOO_SLOW
