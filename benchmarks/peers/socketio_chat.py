"""A python-socketio room behind its Redis manager."""

import os

import socketio

ROOM = "room"

server = socketio.AsyncServer(
    async_mode="asgi", client_manager=socketio.AsyncRedisManager(os.environ["REDIS_URL"])
)
application = socketio.ASGIApp(server)


@server.event
async def connect(sid: str, environ: dict) -> None:
    await server.enter_room(sid, ROOM)
