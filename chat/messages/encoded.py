"""A page's messages, ready for JSON. Most were in a page a moment ago, and are not made anew."""

from collections import Counter
from functools import lru_cache
from typing import cast

import msgspec

from chat.history.read import Entry, Page
from chat.history.record import HEADER, Kind, Record
from chat.identity import people
from chat.messages.present import Message, message_of, present

# About 20 MB when it is full of ordinary messages.
CACHED_MESSAGES, MAX_CACHED_BYTES = 16_000, 600

# A `Person` that can be part of a key.
Author = tuple[tuple[str, object], ...]


def encoded(chat_id: int, page: Page) -> list[msgspec.Raw | Message]:
    """As `present` of the page's entries. The caller has checked that its reader may see them."""
    author_ids = [HEADER.unpack_from(stored)[3] for stored in page.stored]
    authors = {id_: tuple(person.items()) for id_, person in people.by_id(author_ids).items()}
    replies = Counter(page.answered_seqs)
    messages: dict[int, msgspec.Raw | Message | None] = {}
    others = []
    for seq, (stored, author_id) in enumerate(
        zip(page.stored, author_ids, strict=True), page.start_seq
    ):
        reply_count, ready = replies.get(seq, 0), None
        if author_id in authors and len(stored) <= MAX_CACHED_BYTES:
            ready = _if_it_stands_alone(chat_id, seq, stored, reply_count, authors[author_id])
        messages[seq] = ready
        if ready is None:
            others.append(Entry(seq, Record.decode(stored), reply_count))
    if others:
        messages |= {message["seq"]: message for message in present(chat_id, others)}
    return cast("list[msgspec.Raw | Message]", list(messages.values()))


@lru_cache(maxsize=CACHED_MESSAGES)
def _if_it_stands_alone(
    chat_id: int, seq: int, stored: bytes, reply_count: int, author: Author
) -> msgspec.Raw | None:
    """The arguments are all that such a message depends on, so what is cached is never stale."""
    record = Record.decode(stored)
    body = record.body
    if record.kind == Kind.NOTICE or body.reply_to or body.mentions or body.reactions:
        return None
    known = {record.author_id: cast("people.Person", dict(author))}
    entry = Entry(seq, record, reply_count)
    return msgspec.Raw(msgspec.json.encode(message_of(chat_id, entry, {}, known)))
