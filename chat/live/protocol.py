"""uvicorn's WebSocket protocol, made lighter for thousands of sockets that hear the same.

It uses uvicorn's private attributes, so requirements.txt holds uvicorn to one minor version.
docs/performance.md says what that buys.
"""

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
            return
        await super().send(message)
        if message["type"] == "websocket.accept":
            self.conn.max_message_size = message.get("max_bytes", self.conn.max_message_size)
            # The handshake would stay as a quarter of the socket's memory.
            self.request.headers.clear()
            self.response.headers.clear()
            self.scope["headers"] = []


@lru_cache(maxsize=1)
def _framed(text: str) -> bytes:
    return Frame(Opcode.TEXT, text.encode()).serialize(mask=False)
