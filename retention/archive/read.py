"""Finds archives, and reads them whole or not at all."""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import msgspec

from chat.errors import Invalid, NotFound
from chat.history.record import Record
from retention.archive.lines import SUFFIX, VERSION, Header, Line, record_of


class ArchiveFile(NamedTuple):
    path: Path
    header: Header

    def records(self) -> dict[int, Record]:
        """By seq, oldest first."""
        with _reading(self.path) as file:
            file.readline()
            lines = msgspec.json.Decoder(Line).decode_lines(file.read())
            first, last = self.header.first_seq, self.header.last_seq
            in_order = all(line.seq == seq for seq, line in enumerate(lines, first))
            if not in_order or len(lines) != last - first + 1:
                raise ValueError(f"it does not hold each of the messages {first} to {last}")
            return {line.seq: record_of(line) for line in lines}


def find_archives(paths: Iterable[Path]) -> dict[int, list[ArchiveFile]]:
    """The archives at these paths, or in these directories, by chat and newest record first."""
    archives = []
    for path in paths:
        files = sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [path]
        if not files:
            raise NotFound(f"There is no archive (*{SUFFIX}) in {path}.")
        archives += [ArchiveFile(file, _header_of(file)) for file in files]
    archives.sort(key=lambda one: (one.header.last_seq, one.header.archived_at), reverse=True)
    by_chat = defaultdict(list)
    for archive in archives:
        by_chat[archive.header.chat_id].append(archive)
    return dict(sorted(by_chat.items()))


def _header_of(path: Path) -> Header:
    with _reading(path) as file:
        header = msgspec.json.decode(file.readline(10_000), type=Header)
    if header.version != VERSION:
        raise Invalid(f"{path} is in format {header.version}. Upgrade Tidechat to read it.")
    return header


@contextmanager
def _reading(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.open(path) as file:
            yield file
    except (OSError, EOFError, zlib.error, ValueError) as error:
        raise Invalid(f"Cannot read {path} as an archive of history: {error}") from error
