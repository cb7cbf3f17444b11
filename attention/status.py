"""How the notifier is doing, for `doctor`, the metrics and the settings page."""

from typing import NamedTuple

from django.conf import settings

from attention.notifier.follower import NEWS
from attention.notifier.summaries import SUMMARIES
from attention.notifier.telling import pushes_to
from chat.storage.clock import now_ms
from chat.storage.locks import Lock

LOCK_SECONDS = 5


class Status(NamedTuple):
    running: bool
    # How long the task that is most overdue has waited.
    behind_ms: int
    summaries: int
    pushes_by_service: dict[str, int]


def notifier_lock() -> Lock:
    return Lock("notifier", seconds=LOCK_SECONDS)


def is_running() -> bool:
    return notifier_lock().holder() is not None


def status() -> Status:
    now, pushes = now_ms(), {one: pushes_to(one) for one in settings.TIDECHAT_PUSH_ORIGINS}
    return Status(
        running=is_running(),
        behind_ms=max(agenda.overdue_ms(now) for agenda in (NEWS, SUMMARIES, *pushes.values())),
        summaries=SUMMARIES.size(),
        pushes_by_service={service: agenda.size() for service, agenda in pushes.items()},
    )
