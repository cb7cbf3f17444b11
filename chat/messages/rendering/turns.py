"""Keeps long texts from holding up other requests: a process's threads share one interpreter."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Lock

LONGEST_PAUSE = 4  # times the work itself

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
