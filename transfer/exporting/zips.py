"""A zip that is sent while it is made, so that it needs neither memory nor disk."""

import io
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.core.files.storage import default_storage

from transfer.exporting.names import file_name

# A name in the zip, and the content in pieces.
Member = tuple[str, Iterable[bytes]]


class _Unsent(io.RawIOBase):
    """It cannot seek, which tells ZipFile never to go back to what it has written."""

    def __init__(self) -> None:
        self.pieces: list[bytes] = []

    def write(self, piece: Any) -> int:
        self.pieces.append(bytes(piece))
        return len(piece)

    def take(self) -> bytes:
        pieces, self.pieces = self.pieces, []
        return b"".join(pieces)


def zipped(members: Iterable[Member]) -> Iterator[bytes]:
    unsent = _Unsent()
    with ZipFile(unsent, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, pieces in members:
            with archive.open(name, "w", force_zip64=True) as member:
                for piece in pieces:
                    member.write(piece)
                    yield unsent.take()
    yield unsent.take()


def attachment_name(file_id: str, name: str) -> str:
    return f"files/{file_id}/{file_name(name)}"


def stored_files(paths_by_name: Mapping[str, str]) -> Iterator[Member]:
    for name, path in paths_by_name.items():
        with suppress(FileNotFoundError), default_storage.open(path) as file:  # pruned meanwhile
            yield name, file.chunks()
