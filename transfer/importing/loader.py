"""Adds one conversation's new messages to its chat, in batches."""

from collections.abc import Iterable
from functools import partial
from itertools import count

from chat.history import read
from chat.history.load import BATCH, Batch, load_batch
from chat.history.record import Record
from chat.history.rewrite import rewrite
from transfer.importing.files import Files
from transfer.importing.imported_ids import ImportedIds
from transfer.importing.people import People
from transfer.importing.records import attach_late, record_of, with_placeholders
from transfer.importing.report import Report
from transfer.importing.threads import Roots
from transfer.sources.common_form import Skipped, SourceMessage

# Well above what Slack and Telegram let anybody write.
MAX_TEXT = 100_000
# A batch closes early at this weight, which bounds both a script's size and what a kill wastes.
_BATCH_WEIGHT = 2_000_000
_FILE_WEIGHT = _BATCH_WEIGHT // 50


class Loader:
    def __init__(
        self, chat_id: int, imported_ids: ImportedIds, people: People, files: Files, report: Report
    ) -> None:
        self._chat_id, self._imported_ids = chat_id, imported_ids
        self._people, self._files, self._report = people, files, report
        self._last_earlier_seq = max((run[-1] for run in imported_ids.runs), default=0)
        self._waiting: dict[int, tuple[Record, int | None, int | None]] = {}
        self._roots = Roots(lambda id_: id_ in self._waiting or id_ in imported_ids.seqs)
        self._weight = 0
        self.stored = 0

    def load(self, messages: Iterable[SourceMessage | Skipped]) -> None:
        for message in messages:
            if isinstance(message, Skipped):
                self._report.skip(message)
            elif (seq := self._imported_ids.seqs.get(message.id)) and seq <= self._last_earlier_seq:
                self._report.already_imported += 1
                self._roots.of(message)  # Later replies go where the earlier run put this one.
                if message.files:
                    self._complete_files(seq, message)
            elif seq or message.id in self._waiting:
                self._report.skip(Skipped("has the id of an earlier record"))
            elif len(message.text) > MAX_TEXT:
                self._report.skip(Skipped(f"longer than {MAX_TEXT:,} characters"))
            else:
                self._add(message)
        self._store()

    def _add(self, message: SourceMessage) -> None:
        record = record_of(message, self._people)
        if message.files:
            brought = [(file, self._files.bring(self._chat_id, file)) for file in message.files]
            record.body.files = [attachment for _, attachment in brought if attachment]
            absent = (file for file, attachment in brought if not attachment)
            record.body.text = with_placeholders(record.body.text, absent)
        root_id = self._roots.of(message)
        record.body.also_to_chat = message.also_to_chat and root_id is not None
        self._waiting[message.id] = record, message.reply_to, root_id
        self._weight += len(message.text) + _FILE_WEIGHT * len(record.body.files)
        if len(self._waiting) == BATCH or self._weight > _BATCH_WEIGHT:
            self._store()

    def _store(self) -> None:
        ids = list(self._waiting)
        if not ids:
            return
        if self._report.dry_run:
            last_seq = self._last_earlier_seq + self.stored + len(ids)
        else:
            last_seq = load_batch(self._chat_id, self._batch)
        self._imported_ids.remember(last_seq - len(ids) + 1, ids)
        self.stored += len(ids)
        self._waiting, self._weight = {}, 0

    def _batch(self, first_seq: int) -> Batch:
        seqs = dict(zip(self._waiting, count(first_seq)))
        for own_id, (record, answered_id, root_id) in self._waiting.items():
            if answered_id is not None and answered_id != own_id:
                record.body.reply_to = seqs.get(answered_id) or self._imported_ids.seqs.get(
                    answered_id
                )
            if root_id is not None:
                record.body.thread = seqs.get(root_id) or self._imported_ids.seqs[root_id]
        records = [record for record, *_ in self._waiting.values()]
        return Batch(records, self._imported_ids.as_field(first_seq, list(seqs)))

    def _complete_files(self, seq: int, message: SourceMessage) -> None:
        """An earlier run may have had to leave them behind. Their placeholders tell which."""
        stored = read.pick(self._chat_id, [seq]).get(seq)
        if not stored or len(stored.record.body.files) >= len(message.files):
            return
        placeholders = stored.record.body.text.split("\n")
        for file in message.files:
            if file.placeholder not in placeholders:
                continue
            placeholders.remove(file.placeholder)
            if attachment := self._files.bring(self._chat_id, file):
                rewrite(self._chat_id, seq, partial(attach_late, file, attachment))
