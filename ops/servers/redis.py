import os
import re
from pathlib import Path
from urllib.parse import quote

from chat import disk
from ops.servers import news, redis_tail, reserve
from ops.servers.programs import REDIS
from ops.servers.server import Server, exchange

LAST_FILE = re.compile(r".*^file (\S+) seq \d+ type i\b", re.MULTILINE | re.DOTALL)
# Redis marks warnings and fatal errors alike, with "#".
COMPLAINT = re.compile(r"\d+:\w .*? # (?!WARNING|Warning)(.*\w.*)")
ABOUT_ITS_FILES = re.compile(r"append only|AOF|RDB")
ROOM_BESIDE_A_REWRITE = 2 * reserve.BYTES


class Redis(Server):
    """Set up as a database: it evicts nothing, and a write is on disk before it is answered."""

    name = "redis"
    title = "Redis"
    programs = REDIS

    def __init__(self, data_dir: Path) -> None:
        super().__init__(data_dir)
        self.append_only_dir = self.directory / "appendonlydir"
        self.cut_tails = self.directory / "cut-tails"
        self._may_rewrite: bool | None = None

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
            "aof-load-truncated": "no",  # its own repair can leave half a transaction
            "auto-aof-rewrite-percentage": "0",  # until `maintain` has seen room for it
            "maxmemory": str(memory // 2),  # rewriting the log may need as much again
            "maxmemory-policy": "noeviction",
        }
        flags = [word for name, value in options.items() for word in (f"--{name}", value)]
        return [self.programs.path("redis-server"), *flags]

    def answers(self) -> bool:
        return exchange(self.socket_path, b"PING\r\n").startswith(b"+PONG")

    def check_before_start(self) -> None:
        self._may_rewrite = None
        file = self.file_in_use()
        if file and (repair := redis_tail.cut_if_torn(file, self.cut_tails)):
            news.tell(self.run_dir, repair)
        if not (file and reserve.left(file) >= disk.MEGABYTE):
            super().check_before_start()

    def maintain(self) -> None:
        if not (file := self.file_in_use()):
            return
        reserve.top_up(file)
        if (has_room := self._has_room_to_rewrite()) != self._may_rewrite:
            setting = b"CONFIG SET auto-aof-rewrite-percentage %d\r\n" % (100 * has_room)
            if exchange(self.socket_path, setting).startswith(b"+OK"):
                self._may_rewrite = has_room

    def cause_in(self, lines: list[str]) -> str:
        cause = next((found[1] for line in lines if (found := COMPLAINT.match(line))), None)
        if cause and ABOUT_ITS_FILES.search(cause):
            return f"{cause.rstrip('.')}. {redis_tail.advice(self.append_only_dir)}"
        return cause or lines[-1]

    def file_in_use(self) -> Path | None:
        """The file that writes are appended to. A broken manifest is for Redis to name."""
        manifest = self.append_only_dir / redis_tail.MANIFEST
        found = manifest.exists() and LAST_FILE.match(manifest.read_text(errors="replace"))
        return file if found and (file := self.append_only_dir / found[1]).exists() else None

    def _has_room_to_rewrite(self) -> bool:
        """The new file is written beside the old ones. It outgrows neither them nor the memory."""
        room = disk.free_bytes(self.directory) - ROOM_BESIDE_A_REWRITE
        if room > sum(file.stat().st_size for file in self.append_only_dir.iterdir()):
            return True
        used = re.search(rb"used_memory:(\d+)", exchange(self.socket_path, b"INFO memory\r\n"))
        return used is not None and room > int(used[1])
