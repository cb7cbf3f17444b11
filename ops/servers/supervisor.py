"""The process that runs a data directory's servers while they are wanted.

All it knows is in file locks, so a new supervisor takes over the servers of one that was killed.
"""

import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

from ops.servers import locks, news
from ops.servers.detach import detach
from ops.servers.keeper import Keeper
from ops.servers.mysql import MySQL
from ops.servers.rabbitmq import PortMapper, RabbitMQ
from ops.servers.redis import Redis
from ops.servers.server import Server

KINDS: list[type[Server]] = [Redis, MySQL, RabbitMQ, PortMapper]
SERVERS = {kind.name: kind for kind in KINDS}


def lock_path(data_dir: Path) -> Path:
    return data_dir / "run" / "supervisor.pid"


def ensure_running(data_dir: Path) -> None:
    if lock := locks.take(lock_path(data_dir)):
        command = [sys.executable, "-m", __spec__.name, str(data_dir)]
        with lock:
            detach(command, lock, news.log_in(data_dir / "run"), cwd=Path(__file__).parents[2])


def supervise(data_dir: Path) -> None:
    keepers = [Keeper(kind(data_dir)) for kind in KINDS]
    stopping = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    with suppress(FileNotFoundError):  # deleted in the middle of a round
        while (
            not stopping.is_set()
            and not any(keeper.has_lost_its_files() for keeper in keepers)
            and sum(keeper.tend() for keeper in keepers)
        ):
            time.sleep(0.1)
    for keeper in keepers:
        keeper.stop()


if __name__ == "__main__":
    supervise(Path(sys.argv[1]))
