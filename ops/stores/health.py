"""What is wrong right now, said within seconds even if a store is frozen."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from django.conf import settings
from django.db import connection
from django.utils.translation import gettext as _

from chat.error_reports import describe
from chat.errors import StorageFull
from chat.storage import capacity
from ops.stores import reach

DEADLINE_SECONDS = 3


class Probe:
    """Callers share a check that is under way, so a frozen store holds one thread and no more."""

    def __init__(self, title: str, check: Callable[[], None]) -> None:
        self.title, self._check = title, check
        self._thread, self._lock = ThreadPoolExecutor(1), threading.Lock()
        self._latest: Future[None] | None = None

    def start(self) -> Future[None]:
        with self._lock:
            if self._latest is None or self._latest.done():
                self._latest = self._thread.submit(self._check)
            return self._latest


def _check_mysql() -> None:
    try:
        reach.ping_mysql()
    finally:
        connection.close()


def _check_redis() -> None:
    reach.ping_redis()
    capacity.require_memory()


PROBES = {"mysql": Probe("MySQL", _check_mysql), "redis": Probe("Redis", _check_redis)}


def answers() -> dict[str, str]:
    """For each store "ok" or the cause, and the disk too if it is full."""
    checks = {name: probe.start() for name, probe in PROBES.items()}
    wait(checks.values(), DEADLINE_SECONDS)
    found = {name: _answer(PROBES[name].title, check) for name, check in checks.items()}
    try:
        capacity.require_disk(0, settings.DATA_DIR)
    except StorageFull as refusal:
        found["disk"] = str(refusal)
    return found


def _answer(service: str, check: Future[None]) -> str:
    if not check.done():
        text = _("%(service)s is not available: it has not answered for %(seconds)d s.")
        return text % {"service": service, "seconds": DEADLINE_SECONDS}
    error = check.exception()
    return describe(error).message if error else "ok"
