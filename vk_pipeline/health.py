"""The running pipeline's sign of life, so that the admin page needs no broker."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import msgspec
from django.conf import settings
from redis.exceptions import RedisError

from chat.storage.client import redis
from chat.storage.scripts import write_when_full
from vk_pipeline import keys

MISSED_CHECKS = 3
SLACK_SECONDS = 10


class Health(msgspec.Struct):
    dead_letters: int = 0
    parked: int = 0
    error: str = ""


def report(health: Health) -> None:
    seconds = MISSED_CHECKS * settings.TIDECHAT_VK_QUEUE_CHECK_SECONDS + SLACK_SECONDS
    write_when_full("SET", keys.HEALTH, msgspec.json.encode(health), "EX", round(seconds))


@asynccontextmanager
async def withdrawn_afterwards() -> AsyncIterator[None]:
    try:
        yield
    finally:
        with suppress(RedisError):
            await asyncio.to_thread(redis().delete, keys.HEALTH)


def read() -> Health | None:
    stored = redis().get(keys.HEALTH)
    return msgspec.json.decode(stored, type=Health) if isinstance(stored, bytes) else None
