"""Restoring trimmed records under their old seqs.

Seqs have no gaps, so where records are lost, stand-ins take their place: fillers that the main
view leaves out, and a notice as the last. They give way if the real ones turn up after all.
"""

from collections.abc import Sequence

from chat.history.load import BATCH, with_members
from chat.history.read import scan
from chat.history.record import NOT_ARCHIVED, Body, Kind, Record, encode_body
from chat.history.span import span
from chat.history.stored import stored_records
from chat.storage import keys
from chat.storage.capacity import require_room
from chat.storage.client import redis
from chat.storage.scripts import Script

PUT_BACK = Script("chat/history/lua/put_back.lua", "write")
GAP = "history_gap"
FILLER, GAP_NOTICE = Body(code=NOT_ARCHIVED), Body(code=GAP)


def is_stand_in(record: Record) -> bool:
    return record.body.code in {NOT_ARCHIVED, GAP}


def put_back(chat_id: int, first_seq: int, records: Sequence[Record]) -> None:
    """None of them is unread. `Refused` unless they reach up to the chat's first record."""
    for start in reversed(range(0, len(records), BATCH)):
        require_room()
        stand_ins = map(encode_body, (FILLER, GAP_NOTICE))
        batch = with_members(records[start : start + BATCH])
        PUT_BACK(keys.chat(chat_id), [chat_id, first_seq + start, *stand_ins, *batch])


def fill_gap(chat_id: int, seqs: range) -> None:
    """For the seqs just below the chat's first."""
    time = _time_from(chat_id, seqs.stop)
    put_back(chat_id, seqs.start, [Record(Kind.DELETED, time, 0, FILLER)] * len(seqs))
    mark_gap(chat_id, seqs.stop)


def mark_gap(chat_id: int, next_seq: int) -> None:
    """If the record before this seq is a filler, it becomes the notice."""
    if next_seq > span(chat_id).first_stored:
        notice = Record(Kind.NOTICE, _time_from(chat_id, next_seq), 0, GAP_NOTICE)
        put_back(chat_id, next_seq - 1, [notice])


def relink_quotes(chat_id: int, first_before: int) -> None:
    """The trim dropped the index's links from the originals to the replies that stayed."""
    for seq, record, _ in scan(chat_id):
        if record.body.reply_to and record.body.reply_to < first_before:
            redis().zadd(keys.chat(chat_id).replies, {f":{seq}": record.body.reply_to})


def _time_from(chat_id: int, seq: int) -> int:
    """A stand-in is never older than what it stands for, so no age cuts too much because of it."""
    ends = span(chat_id)
    if seq > ends.last_seq:
        return ends.last_time
    return stored_records(chat_id, range(seq, seq + 1))[0].time
