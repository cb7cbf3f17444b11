"""The files' part of a backup, from whichever storage holds them."""

from collections.abc import Iterator
from contextlib import suppress

from django.core.files import File
from django.core.files.storage import default_storage

from ops.backup.archive import Reader, Writer


def save(archive: Writer) -> int:
    saved = 0
    for name in _names(""):
        with suppress(FileNotFoundError), default_storage.open(name) as content:
            archive.add_file(name, content)
            saved += 1
    return saved


def load(archive: Reader) -> int:
    loaded = 0
    for name, content in archive.files():
        default_storage.delete(name)  # an interrupted restore may have left half of it
        default_storage.save(name, File(content))
        loaded += 1
    return loaded


def _names(folder: str) -> Iterator[str]:
    try:
        folders, names = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    yield from (f"{folder}{name}" for name in sorted(names))
    for inner in sorted(folders):
        yield from _names(f"{folder}{inner}/")
