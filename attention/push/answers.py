"""What a push service's answer means, for the push and for its subscription."""

import logging
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from django.utils.http import parse_http_date_safe

from attention.models import Subscription
from chat.storage.client import redis
from chat.storage.scripts import write_when_full

logger = logging.getLogger(__name__)

Outcome = Literal["accepted", "gone", "retried", "refused"]

NO_ANSWER = 0
COUNTS = "tc:metrics:pushes"
SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS, LONGEST_RETRY_AFTER_MS = 1000, 10 * 60_000, 24 * 3600_000


class Answer(NamedTuple):
    status: int
    retry_after: str = ""

    @property
    def outcome(self) -> Outcome:
        if 200 <= self.status < 300:
            return "accepted"
        if self.status in {404, 410}:
            return "gone"
        return (
            "retried" if self.status in {NO_ANSWER, 408, 429} or self.status >= 500 else "refused"
        )

    def paused_until(self, now: int) -> int:
        """Retry-After is a number of seconds, or a date. 0 without one."""
        if self.outcome != "retried":
            return 0
        if re.fullmatch("[0-9]{1,12}", self.retry_after):
            until = now + int(self.retry_after) * 1000
        else:
            until = (parse_http_date_safe(self.retry_after) or 0) * 1000
        return max(0, min(until, now + LONGEST_RETRY_AFTER_MS))

    def next_try(self, queued_at: int, now: int) -> int:
        """0 for none. Each pause is as long as all the waiting before it."""
        pause = min(max(now - queued_at, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS)
        return max(now + pause, self.paused_until(now)) if self.outcome == "retried" else 0


def record(answers: Sequence[tuple[Subscription, Answer]], now: int) -> None:
    changes, gone = defaultdict(list), []
    for subscription, answer in answers:
        failed_with = None if answer.outcome == "accepted" else answer.status
        if answer.outcome == "gone":
            gone.append(subscription.pk)
        elif failed_with != subscription.failed_with or answer.paused_until(now):
            changes[failed_with, answer.paused_until(now)].append(subscription.pk)
    if gone:
        Subscription.objects.filter(pk__in=gone).delete()
    for (failed_with, paused_until), ids in changes.items():
        pause = {"paused_until": paused_until} if paused_until else {}
        Subscription.objects.filter(pk__in=ids).update(failed_with=failed_with, **pause)
        if failed_with is not None:
            logger.warning("%d pushes failed: %s", len(ids), failed_with or "no answer")
    for outcome, count in Counter(answer.outcome for _to, answer in answers).items():
        write_when_full("HINCRBY", COUNTS, outcome, count)


def counts() -> dict[str, int]:
    stored: dict[bytes, bytes] = redis().execute_command("HGETALL", COUNTS)
    return {outcome: int(stored.get(outcome.encode(), 0)) for outcome in get_args(Outcome)}
