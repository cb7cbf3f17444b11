"""File locks, which last until their file is closed or every process that shares it has ended."""

import fcntl
import os
from pathlib import Path
from typing import BinaryIO

PID_WIDTH = 10


def open_file(path: Path) -> BinaryIO:
    return os.fdopen(os.open(path, os.O_RDWR | os.O_CREAT, 0o666), "r+b", buffering=0)


def wait_for(path: Path, *, shared: bool = False) -> BinaryIO:
    file = open_file(path)
    fcntl.flock(file, fcntl.LOCK_SH if shared else fcntl.LOCK_EX)
    return file


def take(path: Path) -> BinaryIO | None:
    """The exclusive lock, or None if anyone holds the file."""
    file = open_file(path)
    if try_lock(file):
        return file
    file.close()
    return None


def try_lock(file: BinaryIO, *, shared: bool = False) -> bool:
    try:
        fcntl.flock(file, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def unlock(file: BinaryIO) -> None:
    fcntl.flock(file, fcntl.LOCK_UN)


def is_held(file: BinaryIO) -> bool:
    """Whether another holds the exclusive lock. Two who ask at once do not see each other."""
    is_free = try_lock(file, shared=True)
    unlock(file)
    return not is_free


def is_taken(path: Path) -> bool:
    with open_file(path) as file:
        return is_held(file)


def sign(lock: BinaryIO, pid: int | None) -> None:
    """Writes in place, which a full disk still allows."""
    os.pwrite(lock.fileno(), str(pid or "").ljust(PID_WIDTH).encode(), 0)


def holder(file: BinaryIO) -> int | None:
    """The process that has taken and signed the lock."""
    pid = os.pread(file.fileno(), PID_WIDTH, 0).strip() if is_held(file) else b""
    return int(pid) if pid else None


def signer(path: Path) -> int | None:
    with open_file(path) as file:
        return holder(file)


def is_at(file: BinaryIO, path: Path) -> bool:
    """False once the file has been deleted or moved, even if another has its name by now."""
    try:
        return os.path.samestat(os.fstat(file.fileno()), path.stat())
    except FileNotFoundError:
        return False
