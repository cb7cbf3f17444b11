"""What the pipeline notes in Redis about each group, for its next start and for the status."""

import logging
from typing import Any

import msgspec
from redis.exceptions import RedisError

from chat.error_reports import describe
from chat.storage.client import redis
from chat.storage.clock import now_ms
from chat.storage.scripts import write_when_full
from vk_pipeline import keys

logger = logging.getLogger(__name__)


class GroupState(msgspec.Struct):
    """Times are in milliseconds; 0 is never."""

    last_message_at: int = 0
    permit: bool = True
    backlog: int = 0
    unacknowledged_bytes: int = 0
    last_error: str = ""
    last_error_at: int = 0
    fetched_ids: int = 0
    fetch_calls: int = 0
    caught_up_ids: int = 0
    answers_sent: int = 0
    answers_failed: int = 0
    errors: int = 0
    long_poll_ts: str = ""


def key(group_id: int) -> str:
    return keys.of_group(group_id, "state")


def read(group_id: int) -> GroupState:
    return msgspec.convert(read_hash(key(group_id)), GroupState, strict=False)


def read_hash(name: str) -> dict[str, str]:
    stored: Any = redis().hgetall(name)
    return {field.decode(): value.decode() for field, value in stored.items()}


def write(group_id: int, **fields: str | int) -> None:
    write_when_full("HSET", key(group_id), *(part for pair in fields.items() for part in pair))


def count(group_id: int, **amounts: int) -> None:
    for field, amount in amounts.items():
        write_when_full("HINCRBY", key(group_id), field, amount)


def note_error(group_id: int, error: Exception) -> None:
    text = describe(error).message
    logger.warning("Group %s: %s", group_id, text)
    try:
        write(group_id, last_error=text, last_error_at=now_ms())
        count(group_id, errors=1)
    except RedisError:
        logger.warning("Group %s: the error could not be saved for the status.", group_id)


def remember(group_id: int) -> None:
    write_when_full("SADD", keys.GROUPS, group_id)


def known_groups() -> set[int]:
    members: Any = redis().smembers(keys.GROUPS)
    return set(map(int, members))
