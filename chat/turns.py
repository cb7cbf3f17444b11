"""Keeps long texts from holding up other requests: a process's threads share one interpreter."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from typing import TypeVar

Item = TypeVar("Item")

LONGEST_PAUSE = 4  # times the work itself
BYTES_PER_TURN = 128 * 1024

_lock = Lock()


@contextmanager
def yielding_turn() -> Iterator[None]:
    """One at a time. If other threads had work meanwhile, they get a pause to finish it in."""
    with _lock:
        own_before, all_before = time.thread_time(), time.process_time()
        yield
        everybody = time.process_time() - all_before
        own = time.thread_time() - own_before
        time.sleep(LONGEST_PAUSE * max(0, min(own, everybody - own)))


def in_turns(items: Iterator[Item], size_of: Callable[[Item], int]) -> list[Item]:
    """Makes them all. The first turn's worth waits for nobody. Making one must not take a turn."""
    made: list[Item] = []

    def make_some() -> bool:
        size = 0
        for item in items:
            made.append(item)
            if (size := size + size_of(item)) >= BYTES_PER_TURN:
                return True
        return False

    has_more = make_some()
    while has_more:
        with yielding_turn():
            has_more = make_some()
    return made
