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
    return sorted({each for each in batch.ids if not words[_field(batch, each)] & _bit(each)})


def mark(batch: Batch) -> None:
    """Not atomic, and need not be: a group has one worker, which takes one batch at a time."""
    words = _read(batch)
    for each in batch.ids:
        words[_field(batch, each)] |= _bit(each)
    pairs = (part for field, word in words.items() for part in (field, f"{word:x}"))
    write_when_full("HSET", _key(batch), *pairs)


def _read(batch: Batch) -> dict[str, int]:
    fields = list({_field(batch, each) for each in batch.ids})
    stored: Any = redis().hmget(_key(batch), fields)
    return {field: int(word or "0", 16) for field, word in zip(fields, stored, strict=True)}


def _key(batch: Batch) -> str:
    return keys.of_group(batch.group_id, "posted")


def _field(batch: Batch, message_id: int) -> str:
    return f"{batch.peer_id}:{message_id // WORD_BITS}"


def _bit(message_id: int) -> int:
    return 1 << message_id % WORD_BITS
