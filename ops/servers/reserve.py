"""Disk space that only one file can use.

Redis exits when it cannot append to its file, and then nobody can log in, read or delete. Blocks
that are allocated past the file's end stay its own, however fast others fill the disk.
"""

import ctypes
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

from chat import disk

BYTES = 64 * disk.MEGABYTE
FALLOC_FL_KEEP_SIZE = 1


def left(file: Path) -> int:
    status = file.stat()
    return status.st_blocks * 512 - status.st_size


def top_up(file: Path) -> None:
    wanted = min(BYTES, disk.free_bytes(file) // 2)
    if left(file) < wanted // 2:
        with file.open("r+b") as opened:
            allocate(opened, file.stat().st_size, wanted)


def allocate(file: BinaryIO, start: int, length: int) -> None:
    """Leaves the file's length as it is. Does nothing where the system or file system cannot."""
    if fallocate := _fallocate():
        fallocate(file.fileno(), FALLOC_FL_KEEP_SIZE, ctypes.c_int64(start), ctypes.c_int64(length))


@cache
def _fallocate() -> Any:
    """`os.posix_fallocate` would lengthen the file, and Redis would append after the gap."""
    return getattr(ctypes.CDLL(None), "fallocate", None)
