"""uvicorn's WebSocket protocol, with a text that goes to many sockets framed only once."""

from functools import lru_cache
from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import Frame, Opcode
from websockets.protocol import State


class SharedFrames(WebSocketsSansIOProtocol):
    async def send(self, message: Any) -> None:
        text = message.get("text")
        is_open = self.conn.state is State.OPEN and not self.transport.is_closing()
        if text is not None and is_open and self.writable.is_set():
            self.transport.write(_framed(text))
        else:
            await super().send(message)


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
