"""What the supervisor and the commands need to know about a private server."""

import hashlib
import os
import socket
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from typing import ClassVar

from chat import disk
from ops.data_dir import create_private
from ops.servers import news
from ops.servers.programs import Programs, ServerError

__all__ = ["FAILED_STARTS", "Server", "ServerError", "exchange"]

LONGEST_SOCKET_PATH = 90
FAILED_STARTS = 3
START_MARK = "--- Starting at "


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
        self._starts = self.run_dir / f"{self.name}.unanswered"

    @property
    def socket_path(self) -> Path:
        path = self.run_dir / f"{self.name}.sock"
        if len(bytes(path)) <= LONGEST_SOCKET_PATH and str(path).isascii():
            return path
        # Not $TMPDIR: cron and a terminal must arrive at the same path.
        sockets = Path(f"/tmp/tidechat-{os.getuid()}")  # noqa: S108
        create_private(sockets)
        return sockets / f"{hashlib.sha256(bytes(path)).hexdigest()[:16]}.sock"

    @property
    def unanswered_starts(self) -> int:
        """Since it last answered. Kept as a file's length, which needs no room on the disk."""
        return self._starts.stat().st_size if self._starts.exists() else 0

    @unanswered_starts.setter
    def unanswered_starts(self, count: int) -> None:
        if count != self.unanswered_starts:
            with suppress(OSError), self._starts.open("a") as file:
                file.truncate(count)

    def prepare(self) -> None:
        """Creates what the first start needs."""
        self.directory.mkdir(exist_ok=True)

    def check_before_start(self) -> None:
        """Raises `ServerError` where starting would do harm, or no good."""
        if disk.is_full(self.run_dir):
            raise ServerError("There is no room to write.")

    def maintain(self) -> None:  # noqa: B027 (most need nothing)
        """Called several times a second while the server is up."""

    def environment(self) -> dict[str, str]:
        return {"PATH": f"{self.programs.prefix / 'bin'}:{os.defpath}", "LC_ALL": "C"}

    @abstractmethod
    def command(self) -> list[str]:
        """Runs the server in the foreground until SIGTERM."""

    @abstractmethod
    def answers(self) -> bool: ...

    def note_start(self) -> None:
        self.unanswered_starts += 1
        news.append(self.log, f"{START_MARK}{time.strftime('%F %T')}")

    def note_refusal(self, error: Exception) -> None:
        news.append(self.log, str(error))
        self.unanswered_starts = FAILED_STARTS

    def failure(self, what: str) -> ServerError:
        if disk.is_full(self.run_dir):  # so the log may not say it
            cause = f"the disk that holds {self.run_dir.parent} is full. Make room on it."
        else:
            text = self.log.read_text(errors="replace") if self.log.exists() else ""
            _, mark, last_start = text.rpartition(START_MARK)
            cause = self.cause_in(last_start.strip().splitlines()[bool(mark) :] or ["no output"])
        return ServerError(f"The private {self.title} {what}: {cause.strip()} (see {self.log})")

    def cause_in(self, lines: list[str]) -> str:
        """Of what the last start logged. Later errors only follow from the first."""
        return next((line for line in lines if "error" in line.lower()), lines[-1])


def exchange(address: Path | int, request: bytes = b"") -> bytes:
    """The start of the reply from a unix socket or a loopback port; empty if there is none."""
    on_port = isinstance(address, int)
    with socket.socket(socket.AF_INET if on_port else socket.AF_UNIX) as connection:
        connection.settimeout(2)
        try:
            connection.connect(("127.0.0.1", address) if on_port else str(address))
            connection.sendall(request)
            return connection.recv(4096)
        except OSError:
            return b""
