from collections.abc import Iterator
from contextlib import suppress
from itertools import accumulate

from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from attention import status as attention
from attention.push import answers
from chat.error_reports import OUTAGES
from chat.storage.client import primaries
from delayed.status import PERCENTILES, lateness, status
from ops.metrics import vk, worker
from ops.metrics.families import gauge, gauges
from ops.models import Installation
from retention.runs import last_run


class Everything(Collector):
    def collect(self) -> Iterator[Metric]:
        """A store that is down costs only the figures that it holds."""
        up = {"mysql": 0, "redis": 0}
        for name, figures in [("redis", _from_redis), ("mysql", _from_mysql)]:
            with suppress(*OUTAGES):
                yield from figures()
                up[name] = 1
        if all(up.values()):
            with suppress(*OUTAGES):
                yield from vk.figures()
        yield gauges("up", "Whether a store answers", "store", up)


def _from_redis() -> Iterator[Metric]:
    worker.report()
    workers = worker.reports()
    sockets = {name: one.sockets for name, one in workers.items()}
    yield gauges("sockets", "Open event sockets", "worker", sockets)
    sends = HistogramMetricFamily(
        "tidechat_send_seconds", "Time to answer a send", labels=["worker"]
    )
    for name, one in workers.items():
        buckets = zip(map(floatToGoString, worker.BUCKETS), accumulate(one.sends), strict=True)
        sends.add_metric([name], list(buckets), one.send_seconds)
    yield sends

    now = status()
    states = {state: getattr(now, state) for state in ("pending", "overdue", "failed", "damaged")}
    yield gauges("delayed_messages", "Scheduled messages", "state", states)
    yield gauge("delivery_running", "Whether delivery has ticked lately", now.alive)
    yield gauge("delivery_behind_seconds", "The longest overdue wait", now.oldest_overdue_ms / 1000)

    yield from _of_notifications()

    memory = [server.info("memory") for server in primaries()]
    yield gauge("redis_used_bytes", "Memory in use", sum(one["used_memory"] for one in memory))
    yield gauge("redis_limit_bytes", "maxmemory, or 0", sum(one["maxmemory"] for one in memory))


def _of_notifications() -> Iterator[Metric]:
    now = attention.status()
    yield gauge("notifier_running", "Whether a notifier is at work", now.running)
    yield gauge("notifier_behind_seconds", "The longest overdue wait", now.behind_ms / 1000)
    yield gauge("summaries_waiting", "People whose notifications wait", now.summaries)
    yield gauges("pushes_waiting", "Not yet handed over", "service", now.pushes_by_service)
    pushes = CounterMetricFamily("tidechat_pushes", "Push services' answers", labels=["outcome"])
    for outcome, count in answers.counts().items():
        pushes.add_metric([outcome], count)
    yield pushes


def _from_mysql() -> Iterator[Metric]:
    late = {str(PERCENTILES[name]): ms / 1000 for name, ms in (lateness() or {}).items()}
    yield gauges("delivery_lateness_seconds", "Over the past day", "quantile", late)
    if prune := last_run():
        yield gauge(
            "prune_timestamp_seconds", "When the last prune began", prune.started_at.timestamp()
        )
        yield gauge("prune_removed_messages", "What the last prune removed", prune.removed)
        yield gauge("prune_failed_chats", "Chats that the last prune had to skip", prune.failed)
    installation = Installation.current()
    if installation and installation.backed_up_at:
        made_at = installation.backed_up_at.timestamp()
        yield gauge("backup_timestamp_seconds", "When the last backup was made", made_at)
