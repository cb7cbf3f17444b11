"""Files that survive a power cut, for whoever removes something once a copy is written."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

UNFINISHED = ".partial"


@contextmanager
def new_file(path: Path) -> Iterator[IO[bytes]]:
    """It gets its name only once all of it is on the disk, and only its owner can read it."""
    handle, draft = tempfile.mkstemp(UNFINISHED, f"{path.name}.", path.parent)
    try:
        with os.fdopen(handle, "wb") as file:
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
