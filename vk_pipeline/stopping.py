import asyncio
import signal
from collections.abc import Awaitable
from contextlib import suppress


def run_until_stopped(work: Awaitable[object]) -> None:
    """SIGINT or SIGTERM cancels `work`, which then closes its connections in good order."""

    async def main() -> None:
        task = asyncio.ensure_future(work)
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
        with suppress(asyncio.CancelledError):
            await task

    asyncio.run(main())
