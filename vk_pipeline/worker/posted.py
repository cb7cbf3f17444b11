"""Which of a group's ids have been dealt with, for ever. They are dense, so each takes one bit."""

from typing import Any

from chat.storage.client import redis
from chat.storage.scripts import write_when_full
from vk_pipeline import keys
from vk_pipeline.payloads import Batch

# Part of the stored format: a hash from "peer:id // 256" to 256 bits in hexadecimal.
WORD_BITS = 256


def unposted(batch: Batch) -> list[int]:
    words = _read(batch)
    return sorted(
        {each for each in batch.ids if not words[_field(batch.peer_id, each)] & _bit(each)}
    )


def has(group_id: int, peer_id: int, message_id: int) -> bool:
    word: Any = redis().hget(_key(group_id), _field(peer_id, message_id))
    return bool(int(word or "0", 16) & _bit(message_id))


def mark(batch: Batch) -> None:
    """Not atomic, and need not be: a group has one worker, which takes one batch at a time."""
    words = _read(batch)
    for each in batch.ids:
        words[_field(batch.peer_id, each)] |= _bit(each)
    pairs = (part for field, word in words.items() for part in (field, f"{word:x}"))
    write_when_full("HSET", _key(batch.group_id), *pairs)


def _read(batch: Batch) -> dict[str, int]:
    fields = list({_field(batch.peer_id, each) for each in batch.ids})
    stored: Any = redis().hmget(_key(batch.group_id), fields)
    return {field: int(word or "0", 16) for field, word in zip(fields, stored, strict=True)}


def _key(group_id: int) -> str:
    return keys.of_group(group_id, "posted")


def _field(peer_id: int, message_id: int) -> str:
    return f"{peer_id}:{message_id // WORD_BITS}"


def _bit(message_id: int) -> int:
    return 1 << message_id % WORD_BITS
