"""Tasks in Redis, by the time at which they are due.

A task stays until it is finished, so what a killed notifier had begun is done again.
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple, TypeVar

from chat.storage.client import redis
from chat.storage.scripts import Script

PUT = Script("attention/notifier/lua/put.lua", "write_when_full")
DUE = Script("attention/notifier/lua/due.lua", "read")
SETTLE = Script("attention/notifier/lua/settle.lua", "write_when_full")
# For one script, which holds up Redis while it runs.
BATCH = 200

T = TypeVar("T")


def key(name: str) -> str:
    return f"tc:{{attention}}:{name}"


def batches(things: Iterable[T]) -> Iterator[list[T]]:
    remaining = iter(things)
    while batch := list(islice(remaining, BATCH)):
        yield batch


class Task(NamedTuple):
    name: bytes
    due: int
    content: bytes = b""


class Agenda:
    def __init__(self, name: str) -> None:
        self._keys = [key(f"{name}:times"), key(f"{name}:contents")]

    def put(self, tasks: Iterable[Task]) -> None:
        for batch in batches(tasks):
            PUT(self._keys, [part for task in batch for part in task])

    def due(self, now: int, limit: int) -> list[Task]:
        return [Task(*one) for one in DUE(self._keys, [now, limit])]

    def contents(self, names: Iterable[bytes]) -> list[bytes | None]:
        """None for a task that is not there."""
        return [
            content
            for batch in batches(names)
            for content in redis().execute_command("HMGET", self._keys[1], *batch)
        ]

    def finish(self, tasks: Iterable[Task]) -> None:
        self.postpone((task, 0) for task in tasks)

    def postpone(self, times: Iterable[tuple[Task, int]]) -> None:
        for batch in batches(times):
            SETTLE(self._keys, [one for task, at in batch for one in (task.name, task.content, at)])

    def size(self) -> int:
        size: Any = redis().zcard(self._keys[0])
        return int(size)

    def overdue_ms(self, now: int) -> int:
        return max((now - task.due for task in self.due(now, 1)), default=0)
