"""A file system of a test's own, which it can really fill."""

import errno
import subprocess
from contextlib import contextmanager

import pytest

from chat.disk import MEGABYTE, free_bytes


@contextmanager
def small_disk(directory, megabytes):
    directory.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", f"size={megabytes}m", "tmpfs", directory]
    if subprocess.run(mount, capture_output=True, check=False).returncode:
        pytest.skip("no file system can be mounted here")
    try:
        yield directory
    finally:
        subprocess.run(["umount", "--lazy", directory], check=True)


def fill(disk, leaving=0):
    """As another program would. Deleting the file that it returns makes room again."""
    with (disk / "filler").open("ab", buffering=0) as file:
        try:
            while not leaving or free_bytes(disk) > leaving:
                file.write(bytes(MEGABYTE))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
    return disk / "filler"
