"""From stored records to the messages that the API and the socket give out."""

from collections.abc import Mapping, Sequence
from typing import Any

from typing_extensions import TypedDict

from chat.files.present import File, sent_file
from chat.history.read import Entry, Place
from chat.history.record import MENTION_EVERYONE, Body, Format, Kind
from chat.history.threads import Summary
from chat.identity import people
from chat.identity.people import Person
from chat.messages import notices
from chat.messages.content import author_name_of, html_of
from chat.messages.originals import Forwarded, Quote, forwarded_of, originals_of, quote_of
from chat.storage.clock import iso

KIND_NAMES = {kind: kind.name.lower() for kind in Kind}


class ThreadSummary(TypedDict):
    count: int
    last_seq: int
    last_at: str
    people: list[Person]


class Message(TypedDict):
    chat_id: int
    seq: int
    kind: str
    author: str | None
    author_id: int | None
    author_name: str
    author_avatar: str | None
    author_is_bot: bool
    author_is_guest: bool
    text: str
    format: Format
    html: str
    sent_at: str
    edited_at: str | None
    reactions: dict[str, list[str]]
    reply_to: Quote | None
    reply_count: int
    forwarded: Forwarded | None
    thread: int | None
    also_to_chat: bool
    thread_summary: ThreadSummary | None
    pinned: bool
    urgent: bool
    # Its author's, if the text may name a time of day.
    time_zone: str | None
    kept: bool
    # The name of who marked it, and whether its author is being asked to agree.
    kept_by: str | None
    keep_asked: bool
    mentions: list[int]
    mentions_channel: bool
    files: list[File]
    code: str | None
    params: dict[str, Any]
    extra: dict[str, Any]


def present(chat_id: int, entries: Sequence[Entry]) -> list[Message]:
    """The caller has checked that its reader may see this chat."""
    return _present([(chat_id, entry) for entry in entries])


def present_at(entries: Mapping[Place, Entry]) -> dict[Place, Message]:
    """As `present`, for entries from any chats."""
    messages = _present([(place.chat_id, entry) for place, entry in entries.items()])
    return dict(zip(entries, messages, strict=True))


def present_one(chat_id: int, entry: Entry) -> Message:
    return present(chat_id, [entry])[0]


def present_summary(summary: Summary) -> ThreadSummary:
    return _summary(summary, people.by_id(summary.author_ids))


def _present(entries: Sequence[tuple[int, Entry]]) -> list[Message]:
    originals = originals_of(entries)
    known = people.by_id(_user_ids([*(entry for _id, entry in entries), *originals.values()]))
    return [message_of(chat_id, entry, originals, known) for chat_id, entry in entries]


def message_of(
    chat_id: int, entry: Entry, originals: Mapping[Place, Entry], known: Mapping[int, Person]
) -> Message:
    seq, record, replies = entry
    body, author = record.body, known.get(record.author_id)
    kind = KIND_NAMES[record.kind]
    text = notices.words(body) if kind == "notice" else body.text
    return {
        "chat_id": chat_id,
        "seq": seq,
        "kind": kind,
        "author": author["username"] if author else None,
        "author_id": record.author_id or None,
        "author_name": author_name_of(record, author),
        "author_avatar": author["avatar"] if author else None,
        "author_is_bot": author["is_bot"] if author else False,
        "author_is_guest": author["guest"] if author else False,
        "text": text,
        "format": body.format,
        "html": html_of(text, body, known),
        "sent_at": iso(record.sent_at),
        "edited_at": iso(body.edited_at) if body.edited_at else None,
        "reactions": _reactions(body, known) if body.reactions else {},
        "reply_to": quote_of(Place(chat_id, body.reply_to), originals, known)
        if body.reply_to
        else None,
        "forwarded": forwarded_of(Place(chat_id, seq), Place(*body.forward), originals, known)
        if body.forward
        else None,
        "reply_count": replies.quotes,
        "thread": body.thread,
        "also_to_chat": body.also_to_chat,
        "thread_summary": _summary(replies.thread, known) if replies.thread else None,
        "pinned": body.pinned,
        "urgent": body.urgent,
        "time_zone": body.time_zone or None,
        "kept": body.kept_by is not None,
        "kept_by": known[body.kept_by]["name"] if body.kept_by and body.kept_by in known else None,
        "keep_asked": body.keep_asked_by is not None,
        "mentions": list(filter(None, body.mentions)) if body.mentions else [],
        "mentions_channel": MENTION_EVERYONE in body.mentions,
        "files": [sent_file(chat_id, seq, one) for one in body.files] if body.files else [],
        "code": body.code or None,
        "params": body.params,
        "extra": body.extra,
    }


def _user_ids(entries: Sequence[Entry]) -> set[int]:
    user_ids = {entry.record.author_id for entry in entries}
    for _seq, record, replies in entries:
        if record.body.kept_by:
            user_ids.add(record.body.kept_by)
        if replies.thread:
            user_ids.update(replies.thread.author_ids)
        if record.body.mentions or record.body.reactions:
            user_ids.update(record.body.mentions, *record.body.reactions.values())
    return user_ids


def _summary(summary: Summary, known: Mapping[int, Person]) -> ThreadSummary:
    return ThreadSummary(
        count=summary.replies,
        last_seq=summary.last_seq,
        last_at=iso(summary.last_time),
        people=[known[user_id] for user_id in summary.author_ids if user_id in known],
    )


def _reactions(body: Body, known: Mapping[int, Person]) -> dict[str, list[str]]:
    named = {
        emoji: [known[user_id]["username"] for user_id in user_ids if user_id in known]
        for emoji, user_ids in body.reactions.items()
    }
    return {emoji: usernames for emoji, usernames in named.items() if usernames}
