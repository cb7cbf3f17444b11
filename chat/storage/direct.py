"""redis-py's client, with less work around each command.

Taking a connection from its pool, which polls the socket, and putting it back costs more than
most commands do. So a connection is kept for a moment, for the commands that follow.
"""

import os
from collections import deque
from time import monotonic
from typing import Any

from hiredis import pack_command
from redis import Redis
from redis.connection import Connection

# Too short for Redis to restart in. After it, the pool checks the connection again.
TRUSTED_SECONDS = 0.05


class Packer:
    """redis-py's own converts each argument in Python first, which hiredis does not need."""

    def pack(self, name: str, *args: Any) -> list[bytes]:
        words: Any = (*name.split(), *args)
        return [pack_command(words)]


class DirectRedis(Redis):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self._kept: deque[tuple[Connection, float]] = deque()
        os.register_at_fork(after_in_child=self._kept.clear)

    def execute_command(self, *args: Any, **options: Any) -> Any:
        connection, trusted_until = self._lease()
        try:
            connection.send_command(*args, check_health=False)
            return self.parse_response(connection, args[0], **options)  # type: ignore[no-untyped-call]
        finally:
            self._kept.append((connection, trusted_until if connection.is_connected else 0))

    def _lease(self) -> tuple[Connection, float]:
        try:
            connection, trusted_until = self._kept.pop()
        except IndexError:
            pass
        else:
            if monotonic() < trusted_until:
                return connection, trusted_until
            self.connection_pool.release(connection)
        return self.connection_pool.get_connection(), monotonic() + TRUSTED_SECONDS
