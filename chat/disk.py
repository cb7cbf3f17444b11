"""How much room a disk has left."""

import shutil
from pathlib import Path

MEGABYTE = 1024 * 1024
# A write that failed for want of room may give back a little of it.
FULL_BELOW = 16 * MEGABYTE


def free_bytes(directory: Path | str) -> int:
    """The directory need not exist yet."""
    try:
        return shutil.disk_usage(directory).free
    except FileNotFoundError:
        return free_bytes(Path(directory).absolute().parent)


def is_full(directory: Path | str) -> bool:
    return free_bytes(directory) < FULL_BELOW
