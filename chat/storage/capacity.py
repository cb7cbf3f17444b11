"""Refuses new content while Redis and the disk still have room for logins, delivery and pruning."""

import logging
from pathlib import Path

from cachetools.func import ttl_cache
from django.conf import settings
from django.utils.translation import gettext as _

from chat import disk
from chat.errors import StorageFull
from chat.storage.client import primaries

logger = logging.getLogger(__name__)

FULL_AT = 0.9
# Redis exits when it cannot write its log, so the disk must never really fill up.
MIN_FREE_BYTES = 200 * disk.MEGABYTE


def require_room() -> None:
    require_disk(0, settings.DATA_DIR)
    require_memory()


def require_disk(size: int, directory: Path | str) -> None:
    """Call it before writing `size` bytes there. It looks anew each time: a disk can fill fast."""
    if disk.free_bytes(directory) - size < MIN_FREE_BYTES:
        _log(f"The disk that holds {directory} is full or nearly so")
        raise StorageFull(_("The server's disk is nearly full, so nothing new is stored."))


def require_room_beside_data(size: int, directory: Path | str) -> None:
    """Temporary files and backups may use up a disk of their own, but not the data's."""
    if Path(directory).stat().st_dev == settings.DATA_DIR.stat().st_dev:
        require_disk(size, settings.DATA_DIR)


@ttl_cache(ttl=1)  # A refusal is not cached, so room that a prune has made counts at once.
def require_memory() -> None:
    if memory_in_use() >= FULL_AT:
        _log("Redis is near its maxmemory")
        raise StorageFull(
            _("Redis is nearly full, so nothing new is stored. Prune history or raise maxmemory.")
        )


def memory_in_use() -> float:
    """The share of `maxmemory` that the fullest server uses; 0 where there is no limit."""
    reports = [server.info("memory") for server in primaries()]
    shares = [one["used_memory"] / one["maxmemory"] for one in reports if one.get("maxmemory")]
    return float(max(shares, default=0))


@ttl_cache(ttl=60)  # once a minute, or the log itself would fill the disk
def _log(cause: str) -> None:
    logger.error("%s: new content is refused.", cause)
