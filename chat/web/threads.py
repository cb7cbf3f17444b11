"""Blocking work for an event loop, as `run_in_executor` does it but with one future, not two.

The second future and its locks cost an eighth of a send.
"""

import asyncio
from collections.abc import Callable
from queue import SimpleQueue
from threading import Thread
from typing import Any, TypeVar

Result = TypeVar("Result")


class Threads:
    def __init__(self, count: int, name: str) -> None:
        self._jobs: SimpleQueue[tuple[asyncio.Future[Any], Callable[[], Any]]] = SimpleQueue()
        self._unstarted = [
            Thread(target=self._keep_working, name=name, daemon=True) for _ in range(count)
        ]

    def run(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        # Not before: a server may load the application and then fork, which no thread survives.
        while self._unstarted:
            self._unstarted.pop().start()
        future = asyncio.get_running_loop().create_future()
        self._jobs.put((future, work))
        return future

    def _keep_working(self) -> None:
        while True:
            self._do(*self._jobs.get())

    def _do(self, future: asyncio.Future[Any], work: Callable[[], Any]) -> None:
        settle: Callable[[Any], None]
        try:
            settle, outcome = future.set_result, work()
        except Exception as error:  # noqa: BLE001 (it is raised again where it is awaited)
            settle, outcome = future.set_exception, error
        future.get_loop().call_soon_threadsafe(
            lambda: None if future.cancelled() else settle(outcome)
        )
