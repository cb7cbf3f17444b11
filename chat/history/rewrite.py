"""Changing a record in place: edits, reactions, pins and deletion."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from chat.errors import NotFound
from chat.history import SYSTEM
from chat.history.indexes import index_members, pack
from chat.history.read import Entry, page
from chat.history.record import Record
from chat.storage import keys
from chat.storage.capacity import require_room
from chat.storage.scripts import Script

REWRITE = Script("chat/history/lua/rewrite.lua", "write_when_full")


def rewrite(
    chat_id: int,
    seq: int,
    change: Callable[[Record], None],
    *,
    writer_id: int = SYSTEM,
    detail: str = "",
) -> Entry:
    """Lets `change` alter the record, and runs it again if somebody else got there first.

    `detail` goes into the change feed.
    """
    while True:
        found = page(chat_id, reader_id=writer_id, after=max(seq - 1, 0), before=seq + 1, limit=1)
        if not found.stored:
            raise message_gone()
        old, entry = found.stored[0], found.entries[0]
        record = entry.record
        old_members = index_members(record.kind, record.body)
        change(record)
        new, new_members = record.encode(), index_members(record.kind, record.body)
        if new == old:
            return entry
        if len(new) > len(old):
            require_room()
        members = pack(old_members - new_members), pack(new_members - old_members)
        if REWRITE(keys.chat(chat_id), [chat_id, writer_id, seq, old, new, *members, detail]):
            return entry


def message_gone() -> NotFound:
    return NotFound(_("There is no such message. It may have been removed."))
