"""How the pipeline and each group are doing, from Redis and MySQL alone."""

from datetime import datetime
from typing import TypedDict

from chat.storage.client import redis
from chat.storage.clock import from_ms
from vk_pipeline import health, keys, pauses, state
from vk_pipeline.batching.waiting import WaitingIds
from vk_pipeline.models import Community


class GroupStatus(TypedDict):
    group_id: int
    chat_id: int | None
    paused: bool
    waiting: int
    in_flight: int
    permit: bool
    backlog: int
    unacknowledged_bytes: int
    fetched_ids: int
    fetch_calls: int
    last_message_at: datetime | None
    last_error: str | None
    last_error_at: datetime | None
    retry_at: datetime | None


class Status(TypedDict):
    running: bool
    error: str | None
    arrivals: int
    dead_letters: int | None
    parked: int | None
    groups: list[GroupStatus]


def status() -> Status:
    linked = {
        community.group_id: community for community in Community.objects.select_related("chat")
    }
    group_ids = sorted(state.known_groups() | linked.keys())
    report = health.read()
    counted = report if report and not report.error else None
    return {
        "running": report is not None,
        "error": (report and report.error) or None,
        "arrivals": int(redis().execute_command("XLEN", keys.ARRIVALS)),
        "dead_letters": counted.dead_letters if counted else None,
        "parked": counted.parked if counted else None,
        "groups": [group_status(each, linked.get(each)) for each in group_ids],
    }


def group_status(group_id: int, community: Community | None) -> GroupStatus:
    noted, waiting = state.read(group_id), WaitingIds(group_id)
    return {
        "group_id": group_id,
        "chat_id": community.chat_id if community else None,
        "paused": bool(community and (community.paused or community.chat.archived)),
        "waiting": waiting.count(),
        "in_flight": sum(len(batch.ids) for batch in waiting.in_flight()),
        "permit": noted.permit,
        "backlog": noted.backlog,
        "unacknowledged_bytes": noted.unacknowledged_bytes,
        "fetched_ids": noted.fetched_ids,
        "fetch_calls": noted.fetch_calls,
        "last_message_at": _moment(noted.last_message_at),
        "last_error": noted.last_error or None,
        "last_error_at": _moment(noted.last_error_at),
        "retry_at": _moment(max(pauses.due_times(group_id).values(), default=0)),
    }


def _moment(ms: int) -> datetime | None:
    return from_ms(ms) if ms else None
