"""Puts what a prune is about to remove safely on disk."""

import gzip
import shutil
import tempfile
from collections.abc import Mapping, Sequence
from datetime import datetime
from pathlib import Path, PurePosixPath

import msgspec
from django.core.files.storage import default_storage
from django.utils import timezone
from redis.exceptions import ResponseError

from chat.errors import TidechatError
from chat.files import durable
from chat.files.store import path_of, thumbnail_path_of
from chat.history.record import Attachment
from chat.history.rule import RuleState
from chat.history.stored import stored_records
from chat.history.trim import Cut
from chat.identity import people
from chat.models import Chat
from chat.storage.scripts import Refused
from retention.archive.lines import FILES, SUFFIX, VERSION, Header, line_of
from retention.plan import Failures

# A file is put back newest record first, so it has to fit in memory.
RECORDS_PER_FILE = 10_000
RECORDS_PER_READ = 1000

_encode_lines = msgspec.json.Encoder().encode_lines


class Archive:
    def __init__(self, directory: Path) -> None:
        self.directory = directory

    def prepare(self) -> None:
        try:
            self.directory.mkdir(mode=0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=self.directory).close()
            durable.sync(self.directory.resolve().parent)
        except OSError as error:
            raise TidechatError(f"Cannot write to {self.directory}: {error.strerror}.") from error

    def save(
        self, states: Mapping[int, RuleState], cuts: Sequence[Cut], failures: Failures
    ) -> None:
        """A chat that could not be saved whole goes into `failures`, and must not be trimmed."""
        created = dict(Chat.objects.filter(pk__in=states).values_list("pk", "created_at"))
        for chat_id, below_seq, _ in cuts:
            if chat_id not in created:  # Deleted meanwhile.
                continue
            try:
                for first in range(states[chat_id].first_stored, below_seq, RECORDS_PER_FILE):
                    seqs = range(first, min(first + RECORDS_PER_FILE, below_seq))
                    self._save_file(chat_id, created[chat_id], seqs, states[chat_id].first_visible)
            except (OSError, ValueError, ResponseError, Refused, TidechatError) as error:
                failures[chat_id] = error

    def _save_file(
        self, chat_id: int, created_at: datetime, seqs: range, first_visible: int
    ) -> None:
        now = timezone.now()
        header = Header("tidechat-history", VERSION, chat_id, created_at, seqs[0], seqs[-1], now)
        header.expired_below = min(first_visible, seqs.stop) if first_visible > seqs[0] else 0
        name = f"chat-{chat_id}-{seqs[0]:010}-{seqs[-1]:010}-{now:%Y%m%dT%H%M%SZ}{SUFFIX}"
        with (
            durable.new_file(self.directory / name) as file,
            gzip.GzipFile("", "wb", 6, file) as packed,
        ):
            packed.write(_encode_lines([header]))
            for start in range(0, len(seqs), RECORDS_PER_READ):
                packed.write(self._read(chat_id, seqs[start : start + RECORDS_PER_READ]))

    def _read(self, chat_id: int, seqs: range) -> bytes:
        records = stored_records(chat_id, seqs)
        for record in records:
            for attachment in record.body.files:
                self._copy(attachment)
        authors = people.by_id(record.author_id for record in records)
        names = {user_id: person["username"] for user_id, person in authors.items()}
        pairs = zip(seqs, records, strict=True)
        return _encode_lines([line_of(seq, one, names.get(one.author_id)) for seq, one in pairs])

    def _copy(self, attachment: Attachment) -> None:
        (self.directory / FILES).mkdir(mode=0o700, exist_ok=True)
        for path in filter(default_storage.exists, stored_paths(attachment)):
            copy = self.directory / FILES / PurePosixPath(path).name
            with default_storage.open(path) as source, durable.new_file(copy) as target:
                shutil.copyfileobj(source, target)


def stored_paths(attachment: Attachment) -> tuple[str, str]:
    return path_of(attachment.id), thumbnail_path_of(attachment.id)
