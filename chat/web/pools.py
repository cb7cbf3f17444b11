"""The threads that Django runs on. Each keeps its MySQL connection open."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from weakref import WeakValueDictionary

from django.conf import settings
from django.http import HttpRequest

from chat.identity.addresses import client_network

Run = Callable[..., Awaitable[Any]]

# One caller gets at most a third of a pool, and waits for the rest without a thread.
SHARES = 3


class Pools:
    def __init__(self, threads_by_path: Mapping[str, int]) -> None:
        self._pools = [
            (re.compile(path), ThreadPoolExecutor(threads), max(1, threads // SHARES))
            for path, threads in threads_by_path.items()
        ]
        self._turns: WeakValueDictionary[object, asyncio.Semaphore] = WeakValueDictionary()

    def runner_for(self, request: HttpRequest) -> Run:
        _path, pool, share = next(one for one in self._pools if one[0].search(request.path))
        caller = (
            request.META.get("HTTP_AUTHORIZATION")
            or request.COOKIES.get(settings.SESSION_COOKIE_NAME)
            or client_network(request)
        )
        turn = self._turns.setdefault((pool, caller), asyncio.Semaphore(share))

        async def run(work: Callable[..., Any], *args: object) -> Any:
            async with turn:
                return await asyncio.get_running_loop().run_in_executor(pool, work, *args)

        return run
