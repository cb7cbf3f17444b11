"""Locks that keep runs of a command from overlapping. They expire, so a killed run frees them."""

import os
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

from redis import RedisError

from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

HOLD = Script("chat/storage/lua/lock_hold.lua", "write_when_full")
RELEASE = Script("chat/storage/lua/lock_release.lua", "write_when_full")
POLL_SECONDS = 0.02


class Lock:
    def __init__(self, name: str, *, seconds: float) -> None:
        self.key = keys.lock(name)
        self.lifetime_ms = round(seconds * 1000)
        self.owner = f"process {os.getpid()} on {socket.gethostname()} ({secrets.token_hex(4)})"

    def acquire(self, *, wait: float = 0) -> bool:
        """Takes the lock, or renews it if this object holds it already."""
        deadline = time.monotonic() + wait
        while not HOLD([self.key], [self.owner, self.lifetime_ms]):
            if time.monotonic() >= deadline:
                return False
            time.sleep(POLL_SECONDS)
        return True

    @contextmanager
    def kept(self) -> Iterator[None]:
        """Renews an acquired lock all through the block, and then releases it."""
        done = Event()

        def renew() -> None:
            while not done.wait(self.lifetime_ms / 1000 / 5):
                with suppress(RedisError):  # The work itself will report an outage.
                    self.acquire()

        renewer = Thread(target=renew, daemon=True)
        renewer.start()
        try:
            yield
        finally:
            done.set()
            renewer.join()
            # It expires by itself, and this error would hide why the block ended, such as a signal.
            with suppress(RedisError):
                self.release()

    def release(self) -> None:
        RELEASE([self.key], [self.owner])

    def holder(self) -> str | None:
        owner = redis().get(self.key)
        return owner.decode() if isinstance(owner, bytes) else None
