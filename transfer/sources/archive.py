"""The files of an export, in a zip or a folder. Nothing is ever unpacked under its own name."""

import os
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import IO, Protocol

from django.conf import settings

from chat.errors import Invalid, TooLarge

# Chat history shrinks about tenfold. A small archive may do better without being a threat.
MAX_EXPANSION = 300
ALWAYS_SAFE_BYTES = 100 * 2**20


class Archive(Protocol):
    @property
    def names(self) -> list[str]: ...

    def size(self, name: str) -> int | None:
        """None if the export has no such file."""

    def open(self, name: str) -> IO[bytes]: ...


class Folder:
    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        self._spelled: dict[str, Path] = {}

    @cached_property
    def names(self) -> list[str]:
        for folder, _, files in os.walk(self._root):
            for path in (Path(folder, file) for file in files):
                self._spelled[_as_meant(path.relative_to(self._root).as_posix())] = path
        return [name for name in self._spelled if not _is_macos_metadata(name) and self._path(name)]

    def size(self, name: str) -> int | None:
        path = self._path(name)
        return path.stat().st_size if path else None

    def open(self, name: str) -> IO[bytes]:
        if path := self._path(name):
            return path.open("rb")
        raise FileNotFoundError(name)

    def _path(self, name: str) -> Path | None:
        """The export's own text names its files, and must not reach any others."""
        with suppress(OSError, ValueError):
            path = self._spelled.get(_as_meant(name), self._root / name).resolve()
            if path.is_relative_to(self._root) and path.is_file():
                return path
        return None


class Zip:
    def __init__(self, file: zipfile.ZipFile) -> None:
        self._file = file
        self._members = {_as_meant(m.filename): m for m in file.infolist() if not m.is_dir()}
        self.names = [name for name in self._members if not _is_macos_metadata(name)]

    def size(self, name: str) -> int | None:
        member = self._members.get(_as_meant(name))
        return member.file_size if member else None

    def open(self, name: str) -> IO[bytes]:
        return self._file.open(self._members[_as_meant(name)])


@contextmanager
def open_archive(path: Path) -> Iterator[Archive]:
    if not path.exists():
        raise Invalid(f"There is no file or folder at {path}.")
    if path.is_dir():
        yield Folder(path)
        return
    try:
        with zipfile.ZipFile(path) as file:
            _check(file, path)
            yield Zip(file)
    except (zipfile.BadZipFile, zlib.error, NotImplementedError) as error:
        raise Invalid(f"{path.name} is not a zip archive, or is damaged: {error}.") from error


def shallowest(archive: Archive, file_name: str) -> list[str]:
    """The files of that name nearest to the top: an export may be wrapped in folders."""
    found = [name for name in archive.names if name.rpartition("/")[2] == file_name]
    depth = min((name.count("/") for name in found), default=0)
    return sorted(name for name in found if name.count("/") == depth)


def _check(file: zipfile.ZipFile, path: Path) -> None:
    """zipfile never reads past a member's declared size, so the declared sizes are binding."""
    if any(member.flag_bits & 1 for member in file.infolist()):
        raise Invalid(f"{path.name} is protected by a password. Unpack it and give the folder.")
    unpacked = sum(member.file_size for member in file.infolist())
    if unpacked > settings.TIDECHAT_IMPORT_MAX_GB * 2**30:
        raise TooLarge(
            f"{path.name} unpacks to {unpacked:,} bytes, past the limit of "
            f"{settings.TIDECHAT_IMPORT_MAX_GB:g} GB (TIDECHAT_IMPORT_MAX_GB)."
        )
    if unpacked > max(ALWAYS_SAFE_BYTES, MAX_EXPANSION * path.stat().st_size):
        raise TooLarge(
            f"{path.name} unpacks to {unpacked:,} bytes, past the limit of {MAX_EXPANSION} times "
            "its own size. If you trust it, unpack it and give the folder."
        )


def _as_meant(name: str) -> str:
    """Slack and macOS put UTF-8 names in a zip without saying so; they are then read as CP437."""
    if not name.isascii():
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return unicodedata.normalize("NFC", name.replace("\\", "/"))


def _is_macos_metadata(name: str) -> bool:
    return "__MACOSX/" in name or name.rpartition("/")[2].startswith("._")
