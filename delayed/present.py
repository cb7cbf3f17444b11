"""Entries and the archive as the API gives them out."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, Literal

from msgspec.structs import replace
from typing_extensions import TypedDict

from chat.files.present import File, unsent_file
from chat.history import read, rights
from chat.history.record import Format, Kind, Record
from chat.identity.actor import Actor
from chat.messages.present import Message, present
from chat.rooms import access
from chat.storage.clock import iso, to_ms
from delayed import unless_reply
from delayed.models import ArchivedMessage
from delayed.reasons import REASONS, WARNINGS
from delayed.sent import was_sent
from delayed.store.entry import Failure, ScheduleEntry, When
from delayed.times.wording import describe


class FailureReason(TypedDict):
    code: str
    message: str


class Delayed(TypedDict):
    id: str
    version: int
    chat_id: int
    status: str
    failure: FailureReason | None
    # Why it would fail if it were due now.
    warning: FailureReason | None
    send_at: str
    # What it waits for. With `online`, `send_at` is the latest time.
    when: When | None
    unless_reply: bool
    urgent: bool
    repeat: str | None
    repeat_text: str | None
    time_zone: str | None
    upcoming: list[str]
    author_name: str
    text: str
    format: Format
    html: str
    reply_to: int | None
    thread: int | None
    also_to_chat: bool
    files: list[File]
    extra: dict[str, Any]


class SentDelayed(TypedDict):
    id: str
    chat_id: int
    seq: int | None
    due_at: str
    sent_at: str
    message: Message | None


def listed(entries: Sequence[ScheduleEntry]) -> list[Delayed]:
    bodies = (replace(entry.body, reply_to=None, files=[]) for entry in entries)
    as_if_sent = present(0, [read.Entry(0, Record(Kind.TEXT, 0, 0, body)) for body in bodies])
    senders = {(entry.chat_id, entry.author_id) for entry in entries}
    barred = {sender: _why_barred(*sender) for sender in senders}
    obstacles = unless_reply.obstacles([entry for entry in entries if not entry.failure])
    return [
        _delayed(one, sent["html"], barred[one.chat_id, one.author_id] or obstacles.get(one.id))
        for one, sent in zip(entries, as_if_sent, strict=True)
    ]


def delayed(entry: ScheduleEntry) -> Delayed:
    return listed([entry])[0]


def scheduled(entry: ScheduleEntry) -> Delayed:
    """The entry of a repeated `client_id` may have left the schedule."""
    if entry.version:
        return delayed(entry)
    return finished(entry, "sent" if was_sent(entry.author_id, entry.id) else "cancelled")


def finished(entry: ScheduleEntry, status: Literal["sent", "cancelled"]) -> Delayed:
    return {**delayed(entry), "status": status, "failure": None, "warning": None}


def _why_barred(chat_id: int, author_id: int) -> Failure | None:
    if rights.may_write(chat_id, author_id) or not rights.is_built(chat_id):
        return None
    return Failure.READ_ONLY if rights.may_read(chat_id, author_id) else Failure.NO_ACCESS


def _delayed(entry: ScheduleEntry, html: str, obstacle: Failure | None) -> Delayed:
    body, series, failure = entry.body, entry.series, entry.failure
    warning = FailureReason(code=obstacle, message=str(WARNINGS[obstacle])) if obstacle else None
    return Delayed(
        id=entry.id,
        version=entry.version,
        chat_id=entry.chat_id,
        status=entry.status,
        failure=FailureReason(code=failure, message=str(REASONS[failure])) if failure else None,
        warning=None if failure else warning,
        send_at=iso(entry.due_ms),
        when=entry.awaits.when if entry.awaits else None,
        unless_reply=entry.unless is not None,
        urgent=body.urgent,
        repeat=series.rule if series else None,
        repeat_text=describe(series.rule, series.zone) if series else None,
        time_zone=series.zone if series else None,
        upcoming=[iso(due) for due in series.upcoming(entry.due_ms)] if series else [],
        author_name=body.author_name,
        text=body.text,
        format=body.format,
        html=html,
        reply_to=body.reply_to,
        thread=body.thread,
        also_to_chat=body.also_to_chat,
        files=[unsent_file(entry.author_id, entry.chat_id, file) for file in body.files],
        extra=body.extra,
    )


def sent(actor: Actor, rows: Sequence[ArchivedMessage]) -> list[SentDelayed]:
    """`message` is null once it has been pruned, or the author has left its chat."""
    seqs, readable = defaultdict(list), set(access.readable_chat_ids(actor.id))
    for row in rows:
        if row.seq and row.chat_id in readable:
            seqs[row.chat_id].append(row.seq)
    messages = {
        (chat_id, message["seq"]): message
        for chat_id, wanted in seqs.items()
        for message in present(chat_id, list(read.pick(chat_id, wanted).values()))
    }
    return [
        SentDelayed(
            id=row.entry_id,
            chat_id=row.chat_id,
            seq=row.seq,
            due_at=iso(to_ms(row.due_at)),
            sent_at=iso(to_ms(row.finished_at)),
            message=messages.get((row.chat_id, row.seq or 0)),
        )
        for row in rows
    ]
