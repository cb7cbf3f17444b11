"""The notifier's loop. Every host may run one: the one with the lock works, and the others wait."""

import logging
import time
from collections.abc import Callable
from contextlib import closing, suppress
from threading import Event

from django.conf import settings
from django.db import close_old_connections

from attention.notifier import news, summaries
from attention.notifier.follower import NewsFollower
from attention.notifier.outbox import Outbox
from attention.push import vapid
from attention.push.client import Client
from attention.status import notifier_lock
from chat.error_reports import OUTAGES, describe
from chat.errors import TidechatError
from chat.history import feed
from chat.storage.clock import now_ms

logger = logging.getLogger(__name__)

PAUSE_SECONDS, STANDBY_SECONDS, AFTER_ERROR_SECONDS, COMPLAIN_SECONDS = 0.2, 1, 2, 60

Stage = Callable[[int], bool]


class Notifier:
    def __init__(self) -> None:
        self._client = Client()
        self.outboxes = [Outbox(one, self._client) for one in settings.TIDECHAT_PUSH_ORIGINS]
        self.stages: list[Stage] = [
            lambda _now: feed.follow(NewsFollower()),
            news.handle_due,
            summaries.handle_due,
            *(outbox.step for outbox in self.outboxes),
        ]
        self._resting_until: dict[Stage, float] = {}
        self._complained_at = -float("inf")

    def step(self) -> bool:
        """True if more may be due already. A stage that fails holds up no other."""
        close_old_connections()
        now, is_busy = now_ms(), False
        for stage in self.stages:
            if time.monotonic() >= self._resting_until.get(stage, 0):
                try:
                    is_busy |= stage(now)
                except Exception as error:  # noqa: BLE001
                    self._resting_until[stage] = time.monotonic() + AFTER_ERROR_SECONDS
                    self.complain(error)
        return is_busy

    def complain(self, error: Exception) -> None:
        if time.monotonic() >= self._complained_at + COMPLAIN_SECONDS:
            self._complained_at = time.monotonic()
            logger.error("Notifications will be tried again. %s", describe(error).message)

    def close(self) -> None:
        self._client.close()


def run(stop: Event) -> None:
    lock = notifier_lock()
    with suppress(TidechatError, *OUTAGES):  # Whatever needs the key later will say why.
        vapid.site_key()
    with closing(Notifier()) as notifier:
        while not stop.is_set():
            try:
                if lock.acquire():
                    with lock.kept():
                        while not stop.is_set() and lock.acquire():
                            stop.wait(0 if notifier.step() else PAUSE_SECONDS)
            except OUTAGES as error:
                notifier.complain(error)
            stop.wait(STANDBY_SECONDS)
