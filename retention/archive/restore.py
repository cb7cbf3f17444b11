"""Puts archived history back in front of what a chat still has."""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import msgspec
from django.core.files import File
from django.core.files.storage import default_storage

from chat.errors import Conflict, Invalid, NotFound
from chat.files.store import UNSENT_SECONDS
from chat.history.load import BATCH, put_back
from chat.history.read import scan
from chat.history.record import Attachment, Record
from chat.history.span import span
from chat.models import Chat
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from retention import holds
from retention.archive.lines import FILES, SUFFIX, VERSION, Header, Line, record_of
from retention.archive.write import stored_paths


class Part(NamedTuple):
    path: Path
    header: Header


def find_parts(paths: Iterable[Path]) -> dict[int, list[Part]]:
    """The archives at these paths, or in these directories, by chat and newest record first."""
    parts = []
    for path in paths:
        files = sorted(path.glob(f"*{SUFFIX}")) if path.is_dir() else [path]
        if not files:
            raise NotFound(f"There is no archive (*{SUFFIX}) in {path}.")
        parts += [Part(file, _header_of(file)) for file in files]
    parts.sort(key=lambda part: (part.header.last_seq, part.header.archived_at), reverse=True)
    by_chat = defaultdict(list)
    for part in parts:
        by_chat[part.header.chat_id].append(part)
    return dict(sorted(by_chat.items()))


def restore(chat_id: int, parts: list[Part]) -> int:
    """Holds the chat, and returns how many records came back. Those it still has are skipped."""
    _require_same_chat(chat_id, parts)
    if not _needed(parts, span(chat_id).first_stored):
        return 0
    for part in parts:
        _records_of(part)  # A damaged file is found before anything changes.
    holds.place(chat_id, holds.Hold.RESTORE)

    first = first_before = span(chat_id).first_stored
    for part in _needed(parts, first):
        missing = _records_of(part)[: first - part.header.first_seq]
        while batch := missing[-BATCH:]:
            for attachment in (file for record in batch for file in record.body.files):
                _restore_file(chat_id, attachment, part.path.parent / FILES)
            first -= len(batch)
            put_back(chat_id, first, batch)
            del missing[-BATCH:]
    _relink_replies(chat_id, first_before)
    return first_before - first


def _relink_replies(chat_id: int, first_kept: int) -> None:
    """The trim dropped the index's links from the originals to the replies that stayed."""
    for seq, record, _ in scan(chat_id, after=first_kept - 1):
        if record.body.reply_to and record.body.reply_to < first_kept:
            redis().zadd(keys.chat(chat_id).replies, {f":{seq}": record.body.reply_to})


def _require_same_chat(chat_id: int, parts: list[Part]) -> None:
    chat = Chat.objects.filter(pk=chat_id).first()
    if chat is None:
        raise NotFound("This chat no longer exists.")
    for path, header in parts:
        if abs(header.chat_created_at - chat.created_at).total_seconds() >= 1:
            raise Conflict(f"{path} is from another site's chat with the same id.")


def _needed(parts: list[Part], first: int) -> list[Part]:
    needed = []
    for part in parts:
        if part.header.last_seq < first - 1:
            raise Conflict(
                f"{part.path} ends at message {part.header.last_seq}. The archive of messages "
                f"{part.header.last_seq + 1} to {first - 1} has to come with it."
            )
        if part.header.first_seq < first:
            needed.append(part)
            first = part.header.first_seq
    return needed


def _header_of(path: Path) -> Header:
    with _reading(path) as file:
        header = msgspec.json.decode(file.readline(10_000), type=Header)
    if header.version != VERSION:
        raise Invalid(f"{path} is in format {header.version}. Upgrade Tidechat to read it.")
    return header


def _records_of(part: Part) -> list[Record]:
    with _reading(part.path) as file:
        file.readline()
        lines = msgspec.json.Decoder(Line).decode_lines(file.read())
        first, last = part.header.first_seq, part.header.last_seq
        in_order = all(line.seq == seq for seq, line in enumerate(lines, first))
        if not in_order or len(lines) != last - first + 1:
            raise ValueError(f"it does not hold each of the messages {first} to {last}")
        return [record_of(line) for line in lines]


@contextmanager
def _reading(path: Path) -> Iterator[gzip.GzipFile]:
    try:
        with gzip.open(path) as file:
            yield file
    except (OSError, EOFError, zlib.error, ValueError) as error:
        raise Invalid(f"Cannot read {path} as an archive of history: {error}") from error


def _restore_file(chat_id: int, attachment: Attachment, directory: Path) -> None:
    # Queued like an upload: the sweep leaves it alone for now, and a crash leaves nothing behind.
    redis().zadd(keys.chat(chat_id).orphans, {attachment.id: now_ms() + UNSENT_SECONDS * 1000})
    for path in stored_paths(attachment):
        copy = directory / PurePosixPath(path).name
        if copy.exists() and not default_storage.exists(path):
            with copy.open("rb") as file:
                default_storage.save(path, File(file))
