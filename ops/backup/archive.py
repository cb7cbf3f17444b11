"""The backup file: a zip of msgpack chunks and files, with a manifest that lists them."""

import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from datetime import datetime
from pathlib import Path
from typing import IO, Any

import msgspec

from chat.errors import Invalid
from chat.files import durable
from chat.storage.capacity import require_room_beside_data
from ops.backup import encryption
from ops.models import STORED_FORMAT
from ops.stores import schema

ARCHIVE_FORMAT = 2
MANIFEST = "manifest.json"


class Table(msgspec.Struct):
    columns: list[str]
    rows: int
    next_id: int | None


class Versions(msgspec.Struct):
    """The part of the manifest that every release, past or future, can read."""

    archive_format: int
    stored_format: int


class Manifest(Versions):
    made_at: datetime
    installation: str
    secret_key: str | None
    migrations: list[schema.Migration]
    tables: dict[str, Table]
    members: list[str]


class Writer:
    """Stops before it takes the last room on a disk that also holds the site's data."""

    def __init__(self, file: zipfile.ZipFile, directory: Path) -> None:
        self._zip, self._directory = file, directory

    def names(self) -> list[str]:
        return self._zip.namelist()

    def add_chunk(self, folder: str, chunk: object) -> None:
        require_room_beside_data(0, self._directory)
        name = f"{folder}/{len(self._zip.filelist):08}.msgpack"
        self._zip.writestr(name, msgspec.msgpack.encode(chunk), zipfile.ZIP_DEFLATED, 1)

    def add_file(self, name: str, content: IO[bytes]) -> None:
        require_room_beside_data(getattr(content, "size", 0), self._directory)
        with self._zip.open(f"files/{name}", "w", force_zip64=True) as member:
            shutil.copyfileobj(content, member)

    def add_manifest(self, manifest: Manifest) -> None:
        self._zip.writestr(MANIFEST, msgspec.json.encode(manifest), zipfile.ZIP_DEFLATED)


@contextmanager
def writing(path: Path, passphrase: str | None) -> Iterator[Writer]:
    with (
        durable.new_file(path) as file,
        nullcontext(file) if passphrase is None else encryption.encrypting(file, passphrase) as out,
        zipfile.ZipFile(out, "w") as archive,
    ):
        yield Writer(archive, path.parent)


class Reader:
    def __init__(self, file: zipfile.ZipFile, manifest: Manifest) -> None:
        self._zip, self.manifest = file, manifest

    def chunks(self, folder: str) -> Iterator[Any]:
        for name in self._names_in(folder):
            yield msgspec.msgpack.decode(self._zip.read(name))

    def files(self) -> Iterator[tuple[str, IO[bytes]]]:
        for name in self._names_in("files"):
            with self._zip.open(name) as content:
                yield name.removeprefix("files/"), content

    def _names_in(self, folder: str) -> list[str]:
        return [name for name in self.manifest.members if name.startswith(f"{folder}/")]


@contextmanager
def reading(path: Path, passphrase: Callable[[], str]) -> Iterator[Reader]:
    """Reads the archive through once, and refuses one that is damaged or too new."""
    if not path.is_file():
        raise Invalid(f"There is no file at {path}.")
    with encryption.opened(path, passphrase) as raw:
        try:
            file = zipfile.ZipFile(raw)
            manifest = _checked_manifest(file)
        except _DAMAGE as error:
            raise Invalid(f"{path} is damaged, or is not a Tidechat backup: {error}") from None
        yield Reader(file, manifest)


_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, ValueError)


def _checked_manifest(file: zipfile.ZipFile) -> Manifest:
    text = file.read(MANIFEST)
    versions = msgspec.json.decode(text, type=Versions)
    if versions.archive_format > ARCHIVE_FORMAT or versions.stored_format > STORED_FORMAT:
        formats = f"archive format {versions.archive_format}, stored {versions.stored_format}"
        raise schema.newer_release("This backup", formats)
    manifest = msgspec.json.decode(text, type=Manifest)
    schema.refuse_unknown(manifest.migrations, "This backup")
    if missing := set(manifest.members) - set(file.namelist()):
        raise ValueError(f"{min(missing)} is missing")
    if broken := file.testzip():
        raise ValueError(f"{broken} fails its checksum")
    return manifest
