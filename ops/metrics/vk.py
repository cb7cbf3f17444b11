"""The VK pipeline's figures, as it last left them in Redis."""

from collections.abc import Callable, Iterator

from prometheus_client import Metric
from prometheus_client.core import CounterMetricFamily

from ops.metrics.families import gauge, gauges
from vk_pipeline import state
from vk_pipeline.status import GroupStatus, status

GAUGES: dict[str, tuple[str, Callable[[GroupStatus], float]]] = {
    "paused": ("Whether the community is paused", lambda it: it["paused"]),
    "retrying": ("Whether a job waits after a failure", lambda it: bool(it["retry_at"])),
    "permit": ("Whether it may send batches", lambda it: it["permit"]),
    "waiting_ids": ("Ids that are in no batch yet", lambda it: it["waiting"] + it["in_flight"]),
    "backlog_batches": ("Batches in its queue", lambda it: it["backlog"]),
}
MOMENTS = {"last_message": "When its last id came", "last_error": "When it last failed"}
COUNTERS = {
    "fetched_ids": "Ids asked of VK",
    "fetch_calls": "Batches fetched",
    "caught_up_ids": "Ids found in the conversations' history",
    "answers_sent": "Answers that VK took",
    "answers_failed": "Answers that were given up",
    "errors": "Failures of any job",
}


def figures() -> Iterator[Metric]:
    now = status()
    yield gauge("vk_running", "Whether the pipeline has reported lately", now["running"])
    yield gauge("vk_arrivals", "Events that wait for the pipeline", now["arrivals"])
    if now["dead_letters"] is not None and now["parked"] is not None:
        yield gauge("vk_dead_letters", "Messages in vk-dead-letters", now["dead_letters"])
        yield gauge("vk_parked", "Batches in vk-parked", now["parked"])

    groups = {str(group["group_id"]): group for group in now["groups"]}
    for name, (meaning, value_of) in GAUGES.items():
        values = {label: value_of(group) for label, group in groups.items()}
        yield gauges(f"vk_{name}", meaning, "group", values)
    noted = {label: state.read(int(label)) for label in groups}
    for name, meaning in MOMENTS.items():
        values = {label: getattr(one, f"{name}_at") / 1000 for label, one in noted.items()}
        yield gauges(f"vk_{name}_timestamp_seconds", f"{meaning}, or 0", "group", values)
    for name, meaning in COUNTERS.items():
        counter = CounterMetricFamily(f"tidechat_vk_{name}", meaning, labels=["group"])
        for label, one in noted.items():
            counter.add_metric([label], getattr(one, name))
        yield counter
