"""Adds one conversation's new entries to its chat, in batches."""

from collections.abc import Iterable
from functools import partial
from itertools import count

from chat.history import read
from chat.history.load import BATCH, Batch, load_batch
from chat.history.record import Record
from chat.history.rewrite import rewrite
from transfer.importing.files import Files
from transfer.importing.ledger import Ledger
from transfer.importing.people import People
from transfer.importing.records import attach_late, record_of, with_placeholders
from transfer.importing.report import Report
from transfer.importing.threads import Roots
from transfer.sources.neutral import Entry, Skipped

# Well above what Slack and Telegram let anybody write.
MAX_TEXT = 100_000
# A batch closes early at this weight, which bounds both a script's size and what a kill wastes.
_BATCH_WEIGHT = 2_000_000
_FILE_WEIGHT = _BATCH_WEIGHT // 50


class Loader:
    def __init__(
        self, chat_id: int, ledger: Ledger, people: People, files: Files, report: Report
    ) -> None:
        self._chat_id, self._ledger = chat_id, ledger
        self._people, self._files, self._report = people, files, report
        self._last_earlier_seq = max((run[-1] for run in ledger.runs), default=0)
        self._waiting: dict[int, tuple[Record, int | None, int | None]] = {}
        self._roots = Roots(lambda id_: id_ in self._waiting or id_ in ledger.seqs)
        self._weight = 0
        self.stored = 0

    def load(self, entries: Iterable[Entry | Skipped]) -> None:
        for entry in entries:
            if isinstance(entry, Skipped):
                self._report.skip(entry)
            elif (seq := self._ledger.seqs.get(entry.id)) and seq <= self._last_earlier_seq:
                self._report.already_imported += 1
                self._roots.of(entry)  # Later replies go where the earlier run put this one.
                if entry.files:
                    self._complete_files(seq, entry)
            elif seq or entry.id in self._waiting:
                self._report.skip(Skipped("has the id of an earlier record"))
            elif len(entry.text) > MAX_TEXT:
                self._report.skip(Skipped(f"longer than {MAX_TEXT:,} characters"))
            else:
                self._add(entry)
        self._store()

    def _add(self, entry: Entry) -> None:
        record = record_of(entry, self._people)
        if entry.files:
            brought = [(file, self._files.bring(self._chat_id, file)) for file in entry.files]
            record.body.files = [attachment for _, attachment in brought if attachment]
            absent = (file for file, attachment in brought if not attachment)
            record.body.text = with_placeholders(record.body.text, absent)
        root_id = self._roots.of(entry)
        record.body.also_to_chat = entry.also_to_chat and root_id is not None
        self._waiting[entry.id] = record, entry.reply_to, root_id
        self._weight += len(entry.text) + _FILE_WEIGHT * len(record.body.files)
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
        self._ledger.remember(last_seq - len(ids) + 1, ids)
        self.stored += len(ids)
        self._waiting, self._weight = {}, 0

    def _batch(self, first_seq: int) -> Batch:
        seqs = dict(zip(self._waiting, count(first_seq)))
        for own_id, (record, answered_id, root_id) in self._waiting.items():
            if answered_id is not None and answered_id != own_id:
                record.body.reply_to = seqs.get(answered_id) or self._ledger.seqs.get(answered_id)
            if root_id is not None:
                record.body.thread = seqs.get(root_id) or self._ledger.seqs[root_id]
        records = [record for record, *_ in self._waiting.values()]
        return Batch(records, self._ledger.line(first_seq, list(seqs)))

    def _complete_files(self, seq: int, entry: Entry) -> None:
        """An earlier run may have had to leave them behind. Their placeholders tell which."""
        stored = read.pick(self._chat_id, [seq]).get(seq)
        if not stored or len(stored.record.body.files) >= len(entry.files):
            return
        placeholders = stored.record.body.text.split("\n")
        for file in entry.files:
            if file.placeholder not in placeholders:
                continue
            placeholders.remove(file.placeholder)
            if attachment := self._files.bring(self._chat_id, file):
                rewrite(self._chat_id, seq, partial(attach_late, file, attachment))
