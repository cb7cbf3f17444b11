"""What the supervisor and the commands need to know about a private server."""

import hashlib
import os
import socket
from abc import ABC, abstractmethod
from pathlib import Path
from typing import ClassVar

from ops.data_dir import create_private
from ops.servers.programs import Programs, ServerError

__all__ = ["Server", "ServerError", "exchange"]

LONGEST_SOCKET_PATH = 90


class Server(ABC):
    name: ClassVar[str]
    title: ClassVar[str]
    programs: ClassVar[Programs]

    def __init__(self, data_dir: Path) -> None:
        self.directory = data_dir / self.name
        self.run_dir = data_dir / "run"
        self.log = self.run_dir / f"{self.name}.log"
        self.lease_lock = self.run_dir / f"{self.name}.lease"  # shared by those who need it
        self.running_lock = self.run_dir / f"{self.name}.pid"  # held by the server itself
        self.starts = self.run_dir / f"{self.name}.starts"  # grows by a byte with each start

    @property
    def socket_path(self) -> Path:
        path = self.run_dir / f"{self.name}.sock"
        if len(bytes(path)) <= LONGEST_SOCKET_PATH and str(path).isascii():
            return path
        # Not $TMPDIR: cron and a terminal must arrive at the same path.
        sockets = Path(f"/tmp/tidechat-{os.getuid()}")  # noqa: S108
        create_private(sockets)
        return sockets / f"{hashlib.sha256(bytes(path)).hexdigest()[:16]}.sock"

    def prepare(self) -> None:
        """Creates what the first start needs."""
        self.directory.mkdir(exist_ok=True)

    def environment(self) -> dict[str, str]:
        return {"PATH": f"{self.programs.prefix / 'bin'}:{os.defpath}", "LC_ALL": "C"}

    @abstractmethod
    def command(self) -> list[str]:
        """Runs the server in the foreground until SIGTERM."""

    @abstractmethod
    def answers(self) -> bool: ...

    def failure(self, what: str) -> ServerError:
        lines = self.log.read_text(errors="replace").strip().splitlines()[-12:] or ["no output"]
        cause = next((line for line in lines if "error" in line.lower()), lines[-1])
        return ServerError(f"The private {self.title} {what}: {cause.strip()} (see {self.log})")


def exchange(address: Path | int, request: bytes = b"") -> bytes:
    """The start of the reply from a unix socket or a loopback port; empty if there is none."""
    on_port = isinstance(address, int)
    with socket.socket(socket.AF_INET if on_port else socket.AF_UNIX) as connection:
        connection.settimeout(2)
        try:
            connection.connect(("127.0.0.1", address) if on_port else str(address))
            connection.sendall(request)
            return connection.recv(64)
        except OSError:
            return b""
