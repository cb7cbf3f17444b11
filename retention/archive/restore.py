"""Puts archived history back in front of what a chat still has."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from django.core.files import File
from django.core.files.storage import default_storage

from chat.errors import Conflict, NotFound
from chat.files.store import UNSENT_SECONDS, path_of
from chat.history import file_uses
from chat.history.put_back import fill_gap, is_stand_in, mark_gap, put_back, relink_quotes
from chat.history.record import Attachment, Record
from chat.history.span import span
from chat.history.stored import stored_records
from chat.models import Chat
from retention import holds
from retention.archive.expiry import first_unexpired
from retention.archive.lines import FILES
from retention.archive.read import ArchiveFile
from retention.archive.write import stored_paths


@dataclass
class Restored:
    messages: int = 0
    files: int = 0
    # The first and last seq of each stretch that no archive had.
    gaps: list[tuple[int, int]] = field(default_factory=list)
    # Ids of files that messages hold, and that neither the site nor the archives have.
    missing_files: set[str] = field(default_factory=set)
    # Seqs that were left out.
    expired: set[int] = field(default_factory=set)


def restore(chat_id: int, archives: list[ArchiveFile], *, include_expired: bool) -> Restored:
    """Holds the chat if any message comes back. What it still has is skipped."""
    _require_same_chat(chat_id, archives)
    first_allowed = 1 if include_expired else first_unexpired(chat_id, archives)
    # This reads every archive, so a damaged one is found before anything changes.
    newest_lacking = max(max(_compare(chat_id, one)[0], default=0) for one in archives)
    if newest_lacking >= first_allowed:
        holds.place(chat_id, holds.Hold.RESTORE)

    restored, first_before = Restored(), span(chat_id).first_stored
    for archive in archives:
        lacking, present = _compare(chat_id, archive)
        restored.expired.update(seq for seq in lacking if seq < first_allowed)
        wanted = {seq: record for seq, record in lacking.items() if seq >= first_allowed}
        _restore_files(chat_id, [*present, *wanted.values()], archive.path.parent / FILES, restored)
        if wanted:
            _restore_records(chat_id, wanted, restored)
    if restored.messages:
        relink_quotes(chat_id, first_before)
    return restored


def _require_same_chat(chat_id: int, archives: list[ArchiveFile]) -> None:
    chat = Chat.objects.filter(pk=chat_id).first()
    if chat is None:
        raise NotFound("This chat no longer exists.")
    for path, header in archives:
        if abs(header.chat_created_at - chat.created_at).total_seconds() >= 1:
            raise Conflict(f"{path} is from another site's chat with the same id.")


def _compare(chat_id: int, archive: ArchiveFile) -> tuple[dict[int, Record], list[Record]]:
    """The archive's records that the chat lacks, and the chat's own version of the others."""
    ends, header = span(chat_id), archive.header
    seqs = range(max(header.first_seq, ends.first_stored), min(header.last_seq, ends.last_seq) + 1)
    present = dict(zip(seqs, stored_records(chat_id, seqs), strict=True))
    lacking = {
        seq: record
        for seq, record in archive.records().items()
        if seq < ends.first_stored
        or (seq in present and is_stand_in(present[seq]) and not is_stand_in(record))
    }
    return lacking, list(present.values())


def _restore_records(chat_id: int, records: dict[int, Record], restored: Restored) -> None:
    if gap := range(max(records) + 1, span(chat_id).first_stored):
        fill_gap(chat_id, gap)
        restored.gaps.append((gap[0], gap[-1]))
    for seqs in _runs_newest_first(records):
        put_back(chat_id, seqs.start, [records[seq] for seq in seqs])
        mark_gap(chat_id, seqs.start)
    restored.messages += sum(not is_stand_in(record) for record in records.values())


def _runs_newest_first(seqs: Iterable[int]) -> list[range]:
    runs: list[range] = []
    for seq in sorted(seqs, reverse=True):
        end = runs.pop().stop if runs and runs[-1].start == seq + 1 else seq + 1
        runs.append(range(seq, end))
    return runs


def _restore_files(
    chat_id: int, records: Iterable[Record], directory: Path, restored: Restored
) -> None:
    for attachment in (file for record in records for file in record.body.files):
        restored.files += _copy(chat_id, attachment, directory)
        if default_storage.exists(path_of(attachment.id)):
            restored.missing_files.discard(attachment.id)
        else:
            restored.missing_files.add(attachment.id)


def _copy(chat_id: int, attachment: Attachment, directory: Path) -> bool:
    # Queued like an upload: the sweep leaves it alone for now, and a crash leaves nothing behind.
    file_uses.expect(chat_id, attachment.id, seconds=UNSENT_SECONDS)
    copied = False
    for path in stored_paths(attachment):
        copy = directory / PurePosixPath(path).name
        if copy.exists() and not default_storage.exists(path):
            with copy.open("rb") as file:
                default_storage.save(path, File(file))
            copied = True
    return copied
