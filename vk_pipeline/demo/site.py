"""The site at which the demo's desk is opened, so that trying it takes one command."""

import asyncio
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from django.conf import settings

from chat import children
from chat.errors import TidechatError

HOST = "127.0.0.1"
START_SECONDS = 120


@asynccontextmanager
async def served() -> AsyncIterator[str]:
    """Gives its address. An install with a public one is served already, and only there."""
    if settings.TIDECHAT_PUBLIC_URL:
        yield settings.TIDECHAT_PUBLIC_URL
        return
    # The usual port is left to `serve`, which may be running or be started later.
    with socket.create_server((HOST, 0)) as spare:
        port = spare.getsockname()[1]
    # Of the crons only delivery, for scheduled answers: a demo must not prune.
    web = children.Child("serve", "--host", HOST, "--port", str(port), "--no-cron")
    delivery = children.Child("deliver_delayed", "--forever")
    try:
        web.tend()
        delivery.tend()
        await _listening(port)
        yield f"http://{HOST}:{port}"
    finally:
        children.stop([web, delivery])


async def _listening(port: int) -> None:
    clock = asyncio.get_running_loop().time
    deadline = clock() + START_SECONDS
    while clock() < deadline:
        try:
            _reader, writer = await asyncio.open_connection(HOST, port)
        except ConnectionRefusedError:
            await asyncio.sleep(0.1)
        else:
            writer.close()
            return
    raise TidechatError("The demo's site has not started; ./run serve will say why.")
