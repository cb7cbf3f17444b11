"""Keeps every shard's courier on time: it sleeps until the next due time, or until it is woken."""

import logging
import math
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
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


class Ticker:
    def __init__(self, tally: Tally, stop: Event) -> None:
        self.stop = stop
        couriers = (Courier(shard, tally) for shard in range(SHARDS))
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
        while busy and not self.stop.is_set() and time.monotonic() < until:
            busy = list(compress(busy, self._take_turns(Courier.visit, busy)))

    def run(self, goes_on: Callable[[], bool], until: float = math.inf) -> None:
        """Ticks, and asks `goes_on` after each second. It outlasts an outage of Redis."""
        next_beat = time.monotonic() + BEAT_SECONDS
        while not self.stop.is_set() and time.monotonic() < until:
            try:
                if time.monotonic() >= next_beat:
                    next_beat = time.monotonic() + BEAT_SECONDS
                    if not goes_on():
                        return
                couriers, now = self._couriers.values(), time.monotonic()
                self._take_turns(
                    self._try_visit, [one for one in couriers if one.next_visit <= now]
                )
                visits = (courier.next_visit for courier in couriers)
                self._sleep(min(until, next_beat, *visits) - time.monotonic())
            except REDIS_ERRORS as error:
                self.complain(error)
                self.close()
                self.stop.wait(RETRY_SECONDS)

    def close(self) -> None:
        for courier in self._couriers.values():
            courier.has_backlog = False
        if self._alarm:
            self._alarm.close()
            self._alarm = None

    def complain(self, error: Exception) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + 30
            logger.warning("Delivery waits for Redis. %s: %s", type(error).__name__, error)

    def _take_turns(self, visit: Callable[[Courier], bool], couriers: list[Courier]) -> list[bool]:
        """In a backlog, one thread prepares a batch while Redis works on the other's."""
        results: list[bool] = []
        for place, courier in enumerate(couriers):
            if self.has_backlog:
                return [*results, *self._pair.map(visit, couriers[place:])]
            results.append(visit(courier))
        return results

    def _try_visit(self, courier: Courier) -> bool:
        try:
            return courier.visit()
        except REDIS_ERRORS as error:  # In a cluster the other shards may be well.
            self.complain(error)
            courier.next_visit = time.monotonic() + RETRY_SECONDS
            return False

    def _sleep(self, seconds: float) -> None:
        if self._alarm is None:
            self._alarm = primaries()[0].pubsub()
            self._alarm.subscribe(wake_channel())
        timeout = max(0, seconds - LAST_STRETCH if seconds > 2 * LAST_STRETCH else seconds)
        while message := self._alarm.get_message(timeout=timeout):
            timeout = 0
            # Anything else is a new subscription, before which wake-ups were missed.
            woken = self._couriers.get(message["data"])
            for courier in [woken] if woken else self._couriers.values():
                courier.next_visit = 0
