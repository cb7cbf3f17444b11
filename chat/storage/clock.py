"""Stored times are milliseconds since 1970, and Redis's clock is the only one."""

from datetime import UTC, datetime, timedelta
from functools import lru_cache

from chat.storage.client import primaries

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
MILLISECOND = timedelta(milliseconds=1)


def now_ms() -> int:
    seconds, microseconds = primaries()[0].time()
    return seconds * 1000 + microseconds // 1000


def to_ms(moment: datetime) -> int:
    return (moment - EPOCH) // MILLISECOND


def from_ms(ms: int) -> datetime:
    return EPOCH + ms * MILLISECOND


@lru_cache(maxsize=4096)
def iso(ms: int) -> str:
    return from_ms(ms).isoformat(timespec="milliseconds")
