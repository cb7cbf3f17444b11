"""Redis's append-only file holds pruned text until it is rewritten."""

import time
from typing import Any

from redis import Redis

from chat.errors import TidechatError
from chat.storage.client import primaries

POLL_SECONDS = 0.05


def rewrite() -> None:
    """Returns once every primary has a file that was begun after this call."""
    for server in primaries():
        if not _once_idle(server)["aof_enabled"]:
            raise TidechatError("Redis keeps no append-only file (appendonly is off).")
        server.bgrewriteaof()
        if _once_idle(server)["aof_last_bgrewrite_status"] != "ok":
            raise TidechatError("Redis could not rewrite its append-only file. See its log.")


def _once_idle(server: Redis) -> dict[str, Any]:
    while True:
        info: dict[str, Any] = server.info("persistence")
        if not (info["aof_rewrite_in_progress"] or info["aof_rewrite_scheduled"]):
            return info
        time.sleep(POLL_SECONDS)
