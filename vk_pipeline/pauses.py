"""Until when each of a group's jobs is pausing after a failure."""

from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.scripts import write_when_full
from vk_pipeline import keys, state


def begin(group_id: int, job: str, seconds: int) -> int:
    due_at = now_ms() + seconds * 1000
    write_when_full("HSET", _key(group_id), job, due_at)
    return due_at


def due_times(group_id: int) -> dict[str, int]:
    saved = state.read_hash(_key(group_id))
    now = now_ms() if saved else 0
    return {job: int(due_at) for job, due_at in saved.items() if int(due_at) > now}


def seconds_left(group_id: int, job: str) -> float:
    return max(0, due_times(group_id).get(job, 0) - now_ms()) / 1000


def forget(group_id: int) -> None:
    redis().delete(_key(group_id))


def _key(group_id: int) -> str:
    return keys.of_group(group_id, "pauses")
