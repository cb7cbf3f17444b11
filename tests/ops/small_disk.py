"""A file system of a test's own, which it can really fill."""

import errno
import os
import subprocess
from contextlib import contextmanager

import pytest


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
            while True:
                file.write(bytes(1 << 20))
        except OSError as error:
            if error.errno != errno.ENOSPC:
                raise
        file.truncate(os.fstat(file.fileno()).st_size - leaving)
    return disk / "filler"
