import subprocess
import threading
from pathlib import Path
from typing import BinaryIO

from ops.servers import locks

LONGEST_LOG = 10_000_000


def detach(
    command: list[str], lock: BinaryIO, log: Path, cwd: Path, env: dict[str, str] | None = None
) -> subprocess.Popen[bytes]:
    """Starts a process that inherits the lock, out of reach of the terminal's Ctrl-C."""
    locks.sign(lock, None)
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
    return process
