"""The three ways to run delivery: once, as one cron run, and as a service."""

import logging
import time
from contextlib import closing, suppress
from threading import Event, Thread

from django.db import connection

from chat.storage.clock import now_ms
from chat.storage.locks import Lock
from delayed.delivery import archive, heartbeat
from delayed.delivery.tally import Tally
from delayed.delivery.ticker import REDIS_ERRORS, RETRY_SECONDS, Ticker

logger = logging.getLogger(__name__)

TICK_LOCK_SECONDS = 3
# Long enough for a killed run's lock to expire.
PATIENCE_SECONDS = TICK_LOCK_SECONDS + 1
ARCHIVE_EVERY_SECONDS = 1


class Run:
    def __init__(self, stop: Event) -> None:
        self.stop, self.tally = stop, Tally()
        self.ticker = Ticker(self.tally, stop)
        self.lock = Lock("delayed:tick", seconds=TICK_LOCK_SECONDS)

    def once(self) -> None:
        """Takes no tick lock, so it does its work whoever else is running."""
        self.ticker.drain()
        heartbeat.beat()
        archive.archive(self.tally, lambda: not self.stop.is_set(), wait=archive.LOCK_SECONDS + 1)

    def cron(self, tick_seconds: float, archive_seconds: float) -> None:
        tick_ends = time.monotonic() + tick_seconds
        ends = tick_ends + archive_seconds
        if not self._wait_for_turn(tick_seconds):
            self.tally.held_by = self.lock.holder() or "another run"
            return
        with closing(self.ticker):
            heartbeat.begin(tick_ends - time.monotonic())
            # Even if the lock lapses: whoever takes it then may be gone before this run ends.
            self.ticker.run(lambda: self._renew() or True, until=tick_ends)
            self.lock.release()
            # The next run can be slow to start. Until it has, this one covers for it.
            self.ticker.run(self._is_needed, until=tick_ends + archive_seconds / 3)

        def goes_on() -> bool:
            self.ticker.drain(until=ends)
            return not self.stop.is_set() and time.monotonic() < ends

        archive.archive(self.tally, goes_on)

    def forever(self) -> None:
        """Ticks while it holds the lock, and stands by while another process does."""
        archiver = Thread(target=self._keep_archiving, daemon=True)
        archiver.start()
        while not self.stop.is_set():
            try:
                if self.lock.acquire():
                    heartbeat.begin(None)
                    with closing(self.ticker):
                        self.ticker.run(self._renew)
            except REDIS_ERRORS as error:
                self.ticker.complain(error)
            self.stop.wait(RETRY_SECONDS)
        with suppress(*REDIS_ERRORS):
            self.lock.release()
        archiver.join(timeout=2)

    def _wait_for_turn(self, tick_seconds: float) -> bool:
        wait: float = PATIENCE_SECONDS
        # A run that started late also ends late. Leaving now would uncover most of a minute.
        left = ((heartbeat.read().ends_ms or 0) - now_ms()) / 1000
        if 0 < left < tick_seconds / 2:
            wait += left
        gives_up = time.monotonic() + wait
        while not self.lock.acquire(wait=RETRY_SECONDS):
            if self.stop.is_set() or time.monotonic() > gives_up:
                return False
        return True

    def _renew(self) -> bool:
        heartbeat.beat()
        return self.lock.acquire()

    def _is_needed(self) -> bool:
        heartbeat.beat()
        return self.lock.holder() is None

    def _keep_archiving(self) -> None:
        while not self.stop.wait(ARCHIVE_EVERY_SECONDS):
            try:
                archive.archive(self.tally, lambda: not self.stop.is_set())
            except REDIS_ERRORS as error:
                self.ticker.complain(error)
            except Exception:
                logger.exception("Archiving failed, and will be tried again.")
        connection.close()
