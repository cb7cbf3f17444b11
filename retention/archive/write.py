"""Puts what a prune is about to remove safely on disk."""

import gzip
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from pathlib import Path, PurePosixPath

import msgspec
from django.core.files.storage import default_storage
from django.utils import timezone
from redis.exceptions import ResponseError

from chat.errors import TidechatError
from chat.files import durable
from chat.files.store import path_of, thumbnail_path_of
from chat.history.put_back import FILLER
from chat.history.record import Attachment, Kind, Record
from chat.history.rule import RuleState
from chat.history.stored import moved_records, stored_records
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
        for cut in cuts:
            if cut.chat_id not in created:  # Deleted meanwhile.
                continue
            try:
                self._save_chat(cut, created[cut.chat_id], states[cut.chat_id])
            except (OSError, ValueError, ResponseError, Refused, TidechatError) as error:
                failures[cut.chat_id] = error

    def _save_chat(self, cut: Cut, created_at: datetime, state: RuleState) -> None:
        """A kept record is archived when it goes, so that no edit or deletion is undone later."""
        chat_id, spared = cut.chat_id, {seq for seq in state.kept_seqs if seq >= cut.kept_below_seq}
        for first in range(state.first_stored, cut.below_seq, RECORDS_PER_FILE):
            seqs = range(first, min(first + RECORDS_PER_FILE, cut.below_seq))
            batches = _batches(chat_id, seqs, spared)
            self._save_file(chat_id, created_at, seqs, state.first_visible, batches)
        expired_below = state.first_visible if state.max_age else 0
        moved = moved_records(chat_id) if state.kept_seqs or state.no_longer_kept else {}
        for seq, record in moved.items():
            if seq not in spared:
                alone = range(seq, seq + 1)
                self._save_file(chat_id, created_at, alone, expired_below, [{seq: record}])

    def _save_file(
        self,
        chat_id: int,
        created_at: datetime,
        seqs: range,
        first_visible: int,
        batches: Iterable[Mapping[int, Record]],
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
            for records in batches:
                packed.write(self._lines(records))

    def _lines(self, records: Mapping[int, Record]) -> bytes:
        for record in records.values():
            for attachment in record.body.files:
                self._copy(attachment)
        authors = people.by_id(record.author_id for record in records.values())
        names = {user_id: person["username"] for user_id, person in authors.items()}
        pairs = records.items()
        return _encode_lines([line_of(seq, one, names.get(one.author_id)) for seq, one in pairs])

    def _copy(self, attachment: Attachment) -> None:
        (self.directory / FILES).mkdir(mode=0o700, exist_ok=True)
        for path in filter(default_storage.exists, stored_paths(attachment)):
            copy = self.directory / FILES / PurePosixPath(path).name
            with default_storage.open(path) as source, durable.new_file(copy) as target:
                shutil.copyfileobj(source, target)


def _batches(chat_id: int, seqs: range, spared: set[int]) -> Iterator[dict[int, Record]]:
    for start in range(0, len(seqs), RECORDS_PER_READ):
        batch = seqs[start : start + RECORDS_PER_READ]
        yield {
            seq: Record(Kind.DELETED, record.time, 0, FILLER) if seq in spared else record
            for seq, record in zip(batch, stored_records(chat_id, batch), strict=True)
        }


def stored_paths(attachment: Attachment) -> tuple[str, str]:
    return path_of(attachment.id), thumbnail_path_of(attachment.id)
