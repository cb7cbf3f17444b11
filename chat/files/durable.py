"""Files that survive a power cut, for whoever removes something once a copy is written."""

import io
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

UNFINISHED = ".partial"
BYTES_PER_SYNC = 1024 * 1024


class _SyncedInSteps(io.FileIO):
    """One sync of a whole large file would hold up Redis's own, and with it every request."""

    _unsynced = 0

    def write(self, data: Any) -> int:
        written = super().write(memoryview(data)[: BYTES_PER_SYNC - self._unsynced])
        self._unsynced = (self._unsynced + written) % BYTES_PER_SYNC
        if not self._unsynced:
            os.fsync(self.fileno())
        return written


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """It gets its name only once all of it is on the disk, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(UNFINISHED, f"{path.name}.", path.parent)
    try:
        with io.BufferedWriter(_SyncedInSteps(handle, "w")) as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
        sync(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def sync(directory: Path) -> None:
    handle = os.open(directory, os.O_RDONLY)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)
