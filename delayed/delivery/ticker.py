"""Keeps every shard on time: it sleeps until the next due time, or until it is woken."""

import logging
import math
import time
from collections.abc import Callable
from threading import Event

from redis.client import PubSub
from redis.exceptions import RedisClusterException, RedisError

from chat.storage.client import primaries
from delayed import awaiting
from delayed.delivery.shard import ShardDelivery
from delayed.delivery.tally import Tally
from delayed.store.keys import all_shards, wake_channel

logger = logging.getLogger(__name__)

REDIS_ERRORS = (RedisError, RedisClusterException)
RETRY_SECONDS = 0.2
# Waiting on a socket ends up to two milliseconds late, so a batch is read this long ahead.
AHEAD_MS = 3


class Ticker:
    def __init__(self, tally: Tally, stop: Event) -> None:
        self.stop = stop
        self._shards = [ShardDelivery(keys, tally) for keys in all_shards()]
        self._wake_ups: PubSub | None = None
        self._quiet_until = 0.0

    def drain(self, until: float = math.inf) -> None:
        """Delivers all that is due now, taking the shards in turn."""
        awaiting.release_for_those_online()
        busy = self._shards
        while busy and not self.stop.is_set() and time.monotonic() < until:
            busy = [shard for shard in busy if shard.deliver_batch()]

    def run(self, goes_on: Callable[[], bool], until: float = math.inf) -> None:
        """Ticks, and asks `goes_on` after each second. It outlasts an outage of Redis."""
        next_beat = time.monotonic() + 1
        while not self.stop.is_set() and time.monotonic() < until:
            try:
                if time.monotonic() >= next_beat:
                    next_beat = time.monotonic() + 1
                    if not goes_on():
                        return
                    self._release_waiting()
                self._deliver_due()
                self._sleep(min(until, next_beat, *(shard.next_turn for shard in self._shards)))
            except REDIS_ERRORS as error:
                self.complain(error)
                self.close()
                self.stop.wait(RETRY_SECONDS)

    def close(self) -> None:
        if self._wake_ups:
            self._wake_ups.close()
            self._wake_ups = None

    def complain(self, error: Exception) -> None:
        if time.monotonic() >= self._quiet_until:
            self._quiet_until = time.monotonic() + 30
            logger.error("Delivery will be tried again. %s: %s", type(error).__name__, error)

    def _release_waiting(self) -> None:
        try:
            awaiting.release_for_those_online()
        except REDIS_ERRORS as error:  # One server of a cluster must not hold up every shard.
            self.complain(error)

    def _deliver_due(self) -> None:
        for shard in sorted(self._shards, key=lambda shard: shard.next_turn):
            try:
                if shard.next_turn <= time.monotonic():
                    shard.deliver_batch(AHEAD_MS)
            except REDIS_ERRORS as error:  # The other shards may be well.
                self.complain(error)
                shard.next_turn = time.monotonic() + RETRY_SECONDS

    def _sleep(self, until: float) -> None:
        if self._wake_ups is None:
            self._wake_ups = primaries()[0].pubsub()
            self._wake_ups.subscribe(wake_channel())
        timeout = max(0, until - time.monotonic())
        while message := self._wake_ups.get_message(timeout=timeout):
            timeout = 0
            for shard in self._shards:
                # Before a new subscription, any wake-up may have been missed.
                if message["type"] != "message" or message["data"] == shard.keys.schedule.encode():
                    shard.next_turn = 0
