"""Ids of messages edited on VK. They take the usual way, and are fetched although posted."""

from collections.abc import Iterable
from typing import Any

from chat.storage.client import redis
from chat.storage.scripts import write_when_full
from vk_pipeline import keys
from vk_pipeline.payloads import Announcement, Batch


def note(announcement: Announcement) -> None:
    peer_id = 0 if announcement.message_id else announcement.peer_id
    member = f"{peer_id}:{announcement.message_id or announcement.cmid}"
    write_when_full("SADD", keys.of_group(announcement.group_id, "edited"), member)


def begin(batch: Batch) -> list[int]:
    """They move to a set of their own, so that `finish` drops no edit that is made meanwhile."""
    edited, refetching = (keys.of_group(batch.group_id, name) for name in ("edited", "refetching"))
    noted: Any = redis().sunion([edited, refetching])
    ids = [each for each in batch.ids if _member(batch, each).encode() in noted]
    for each in ids:
        redis().smove(edited, refetching, _member(batch, each))
    return ids


def finish(batch: Batch, ids: Iterable[int]) -> None:
    for each in ids:
        redis().srem(keys.of_group(batch.group_id, "refetching"), _member(batch, each))


def _member(batch: Batch, message_id: int) -> str:
    return f"{batch.peer_id}:{message_id}"
