"""Refuses new content while Redis still has room for logins, delivery and pruning."""

from cachetools.func import ttl_cache
from django.utils.translation import gettext as _

from chat.errors import StorageFull
from chat.storage.client import primaries

FULL_AT = 0.9


def memory_in_use() -> float:
    """The share of `maxmemory` that the fullest server uses; 0 where there is no limit."""
    reports = [server.info("memory") for server in primaries()]
    shares = [one["used_memory"] / one["maxmemory"] for one in reports if one.get("maxmemory")]
    return float(max(shares, default=0))


recent_memory_in_use = ttl_cache(ttl=1)(memory_in_use)


def require_room() -> None:
    # The second look is fresh, so that room made by a prune counts at once.
    if recent_memory_in_use() >= FULL_AT and memory_in_use() >= FULL_AT:
        raise StorageFull(
            _("Redis is nearly full, so nothing new is stored. Prune history or raise maxmemory.")
        )
