"""Refuses new content while Redis and the disk still have room for logins, delivery and pruning."""

import shutil

from cachetools.func import ttl_cache
from django.conf import settings
from django.utils.translation import gettext as _

from chat.errors import StorageFull
from chat.storage.client import primaries

FULL_AT = 0.9
# Redis exits when it cannot write its log, so the disk must never really fill up.
MIN_FREE_BYTES = 200 * 1024 * 1024


def memory_in_use() -> float:
    """The share of `maxmemory` that the fullest server uses; 0 where there is no limit."""
    reports = [server.info("memory") for server in primaries()]
    shares = [one["used_memory"] / one["maxmemory"] for one in reports if one.get("maxmemory")]
    return float(max(shares, default=0))


def _look() -> None:
    if memory_in_use() >= FULL_AT:
        raise StorageFull(
            _("Redis is nearly full, so nothing new is stored. Prune history or raise maxmemory.")
        )
    if shutil.disk_usage(settings.DATA_DIR).free < MIN_FREE_BYTES:
        raise StorageFull(_("The server's disk is nearly full, so nothing new is stored."))


# A refusal is not cached, so room that a prune has made counts at once.
require_room = ttl_cache(ttl=1)(_look)
