"""Changing a record in place: edits, reactions, pins, keeping and deletion."""

from collections.abc import Callable

from django.utils.translation import gettext as _

from chat.errors import Conflict, NotFound
from chat.history import SYSTEM
from chat.history.indexes import index_members, pack
from chat.history.read import Entry, page
from chat.history.record import Record
from chat.storage import keys
from chat.storage.capacity import require_room
from chat.storage.scripts import Refused, Script

REWRITE = Script("chat/history/lua/rewrite.lua", "write_when_full")
# In one chat.
MAX_KEPT = 500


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
        was_kept = bool(record.body.kept_by)
        change(record)
        new, new_members = record.encode(), index_members(record.kind, record.body)
        if new == old:
            return entry
        if len(new) > len(old):
            require_room()
        members = pack(old_members - new_members), pack(new_members - old_members)
        keeping = "" if bool(record.body.kept_by) == was_kept else "release" if was_kept else "keep"
        args = (chat_id, writer_id, seq, old, new, *members, detail, keeping, MAX_KEPT)
        try:
            if REWRITE(keys.chat(chat_id), args):
                return entry
        except Refused as refusal:
            if refusal.reason == "too many kept":
                raise _too_many_kept() from None
            raise


def message_gone() -> NotFound:
    return NotFound(_("There is no such message. It may have been removed."))


def _too_many_kept() -> Conflict:
    text = _("This chat has %(limit)d kept messages, which is the limit. Stop keeping one first.")
    return Conflict(text % {"limit": MAX_KEPT}, code="too_many_kept")
