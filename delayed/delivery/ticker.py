"""Keeps every shard's courier on time: it sleeps until the next due time, or until it is woken."""

import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import compress
from threading import Event

from redis.client import PubSub
from redis.exceptions import RedisClusterException, RedisError

from chat.storage.client import primaries
from chat.storage.keys import SHARDS
from delayed.delivery.courier import Courier
from delayed.delivery.tally import Tally
from delayed.store.keys import wake_channel

logger = logging.getLogger(__name__)

REDIS_ERRORS = (RedisError, RedisClusterException)
BEAT_SECONDS = 1.0
RETRY_SECONDS = 0.2
# A long sleep ends late by a share of its length, so the last stretch is slept on its own.
LAST_STRETCH = 0.02
# Waiting for a wake-up is rounded up to a millisecond, so the very end is a plain sleep.
VERY_END = 0.002
# A batch is read and packed this long before it is due.
AHEAD_MS = 5
# Chores that write to the disk wait, but not for long, while a visit is this near.
NEAR_SECONDS, LONGEST_WAIT = 0.008, 0.05


class Ticker:
    def __init__(self, tally: Tally, stop: Event) -> None:
        self.stop = stop
        packer = ThreadPoolExecutor(1)
        couriers = (Courier(shard, tally, packer) for shard in range(SHARDS))
        self._couriers = {courier.shelf.schedule.encode(): courier for courier in couriers}
        self._pair = ThreadPoolExecutor(2)
        self._alarm: PubSub | None = None
        self._quiet_until = 0.0

    @property
    def has_backlog(self) -> bool:
        return any(courier.has_backlog for courier in self._couriers.values())

    def drain(self, until: float = math.inf) -> None:
        """Delivers all that is due now, taking the shards in turn."""
        busy = list(self._couriers.values())
        with closing(self):
            while busy and not self.stop.is_set() and time.monotonic() < until:
                busy = list(compress(busy, self._take_turns(Courier.visit, busy)))

    def run(self, goes_on: Callable[[], bool], until: float = math.inf) -> None:
        """Ticks, and asks `goes_on` after each second. It outlasts an outage of Redis."""
        next_beat = time.monotonic() + BEAT_SECONDS
        while not self.stop.is_set() and time.monotonic() < until:
            try:
                couriers, now = self._couriers.values(), time.monotonic()
                self._take_turns(
                    self._try_visit, [one for one in couriers if one.next_visit <= now]
                )
                if time.monotonic() >= next_beat + LONGEST_WAIT * self._is_visit_near():
                    next_beat = time.monotonic() + BEAT_SECONDS
                    if not goes_on():
                        return
                wake_at = min(until, next_beat + LONGEST_WAIT, self._next_visit())
                self._sleep(wake_at - time.monotonic())
            except REDIS_ERRORS as error:
                self.complain(error)
                self._unsubscribe()
                self.stop.wait(RETRY_SECONDS)

    def give_way(self) -> None:
        """For another thread: waits a little for a moment at which nothing is about to go."""
        gives_up = time.monotonic() + LONGEST_WAIT
        while self._is_visit_near() and time.monotonic() < gives_up:
            time.sleep(VERY_END)

    def close(self) -> None:
        for courier in self._couriers.values():
            courier.has_backlog = False
            courier.start_over()
        self._unsubscribe()

    def complain(self, error: Exception) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + 30
            logger.warning("Delivery waits for Redis. %s: %s", type(error).__name__, error)

    def _unsubscribe(self) -> None:
        if self._alarm:
            self._alarm.close()
            self._alarm = None

    def _next_visit(self) -> float:
        return min(courier.next_visit for courier in self._couriers.values())

    def _is_visit_near(self) -> bool:
        return abs(self._next_visit() - time.monotonic()) < NEAR_SECONDS

    def _take_turns(self, visit: Callable[[Courier], bool], couriers: list[Courier]) -> list[bool]:
        """In a backlog two threads take them, so that Redis has work while one reads a reply."""
        results: list[bool] = []
        for place, courier in enumerate(couriers):
            if self.has_backlog:
                return [*results, *self._pair.map(visit, couriers[place:])]
            results.append(visit(courier))
        return results

    def _try_visit(self, courier: Courier) -> bool:
        try:
            return courier.visit(AHEAD_MS)
        except REDIS_ERRORS as error:  # In a cluster the other shards may be well.
            self.complain(error)
            courier.next_visit = time.monotonic() + RETRY_SECONDS
            return False

    def _sleep(self, seconds: float) -> None:
        if self._alarm is None:
            self._alarm = primaries()[0].pubsub()
            self._alarm.subscribe(wake_channel())
        if 0 < seconds <= VERY_END:
            time.sleep(seconds)
        timeout = max(0, seconds - (LAST_STRETCH if seconds > 2 * LAST_STRETCH else VERY_END))
        while message := self._alarm.get_message(timeout=timeout):
            timeout = 0
            # Anything else is a new subscription, before which wake-ups were missed.
            woken = self._couriers.get(message["data"])
            for courier in [woken] if woken else self._couriers.values():
                courier.start_over()
