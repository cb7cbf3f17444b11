"""The process that runs a data directory's servers while they are wanted.

All it knows is in file locks, so a new supervisor takes over the servers of one that was killed.
"""

import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import TextIO

from ops.servers import locks
from ops.servers.mysql import MySQL
from ops.servers.rabbitmq import PortMapper, RabbitMQ
from ops.servers.redis import Redis
from ops.servers.server import Server

KINDS: list[type[Server]] = [Redis, MySQL, RabbitMQ, PortMapper]
SERVERS = {kind.name: kind for kind in KINDS}
LINGER_SECONDS = 3  # so that commands typed one after another share one start
RESTART_SECONDS = 1
STOP_SECONDS = 60
LONGEST_LOG = 10_000_000


def lock_path(data_dir: Path) -> Path:
    return data_dir / "run" / "supervisor.pid"


def ensure_running(data_dir: Path) -> None:
    if lock := locks.take(lock_path(data_dir)):
        command = [sys.executable, "-m", __spec__.name, str(data_dir)]
        with lock:
            log = data_dir / "run" / "supervisor.log"
            _detach(command, lock, log, cwd=Path(__file__).parents[2])


def _detach(
    command: list[str], lock: TextIO, log: Path, cwd: Path, env: dict[str, str] | None = None
) -> None:
    """Starts a process that inherits the lock, out of reach of the terminal's Ctrl-C."""
    lock.truncate(0)
    with log.open("w" if log.exists() and log.stat().st_size > LONGEST_LOG else "a") as output:
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            pass_fds=[lock.fileno()],
            start_new_session=True,
        )
    locks.sign(lock, process.pid)
    threading.Thread(target=process.wait, daemon=True).start()


class Keeper:
    """Looks after one server."""

    def __init__(self, server: Server) -> None:
        self.server = server
        self.wanted_at = time.monotonic()
        self.started_at = -float("inf")

    def tend(self) -> bool:
        """Starts or stops the server as needed. False once there is nothing left to do."""
        unwanted = locks.take(self.server.lease_lock)
        if unwanted is None:
            self.wanted_at = time.monotonic()
            self.start()
            return True
        with unwanted:  # held while stopping, so that nobody leases a server on its way down
            if time.monotonic() - self.wanted_at > LINGER_SECONDS:
                self.stop()
        return locks.is_taken(self.server.running_lock)

    def start(self) -> None:
        server = self.server
        if time.monotonic() - self.started_at < RESTART_SECONDS:
            return
        if lock := locks.take(server.running_lock):
            self.started_at = time.monotonic()
            with lock, server.starts.open("a") as starts:
                starts.write(".")
                try:
                    _detach(
                        server.command(), lock, server.log, server.run_dir, server.environment()
                    )
                except OSError as error:
                    server.log.write_text(f"{error}\n")

    def stop(self) -> None:
        deadline = time.monotonic() + STOP_SECONDS
        self._signal(signal.SIGTERM)
        while locks.is_taken(self.server.running_lock) and time.monotonic() < deadline:
            time.sleep(0.05)
        self._signal(signal.SIGKILL)

    def _signal(self, number: int) -> None:
        if pid := locks.signer(self.server.running_lock):
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, number)


def supervise(data_dir: Path) -> None:
    keepers = [Keeper(kind(data_dir)) for kind in KINDS]
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    while not stopping.is_set() and sum(keeper.tend() for keeper in keepers):
        time.sleep(0.1)
    for keeper in keepers:
        keeper.stop()


if __name__ == "__main__":
    supervise(Path(sys.argv[1]))
