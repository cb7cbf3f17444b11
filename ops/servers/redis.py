import os
from urllib.parse import quote

from ops.servers.programs import REDIS
from ops.servers.server import Server, exchange


class Redis(Server):
    """Set up as a database: it evicts nothing, and a write is on disk before it is answered."""

    name = "redis"
    title = "Redis"
    programs = REDIS

    @property
    def url(self) -> str:
        return f"unix://{quote(str(self.socket_path))}"

    def command(self) -> list[str]:
        memory = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
        options = {
            "port": "0",
            "unixsocket": str(self.socket_path),
            "unixsocketperm": "600",
            "dir": str(self.directory),
            "save": "",
            "appendonly": "yes",
            "appendfsync": "always",
            "maxmemory": str(memory // 2),  # rewriting the log may need as much again
            "maxmemory-policy": "noeviction",
        }
        flags = [word for name, value in options.items() for word in (f"--{name}", value)]
        return [self.programs.path("redis-server"), *flags]

    def answers(self) -> bool:
        return exchange(self.socket_path, b"PING\r\n").startswith(b"+PONG")
