"""File locks, which last until their file is closed or every process that shares it has ended."""

import fcntl
from pathlib import Path
from typing import TextIO


def wait_for(path: Path, *, shared: bool = False) -> TextIO:
    file = path.open("a")
    fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
    return file


def take(path: Path) -> TextIO | None:
    """The exclusive lock, or None if anyone holds the file."""
    file = path.open("a")
    try:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        file.close()
        return None
    return file


def is_taken(path: Path) -> bool:
    """Whether someone holds the exclusive lock. Two who ask at once do not see each other."""
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return True
    return False


def sign(lock: TextIO, pid: int) -> None:
    lock.truncate(0)
    lock.write(str(pid))
    lock.flush()


def signer(path: Path) -> int | None:
    """The process that has taken and signed the lock."""
    pid = path.read_text() if is_taken(path) else ""
    return int(pid) if pid else None
