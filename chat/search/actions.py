"""Searching the chats that somebody is in."""

import re
from collections.abc import Iterable, Iterator

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.errors import Invalid, NotFound
from chat.history.record import Kind, Record
from chat.history.span import spans
from chat.identity import people
from chat.identity.actor import Actor
from chat.messages.present import Message, present_one
from chat.rooms import access, listing
from chat.search.query import Query
from chat.search.scan import Position, newest_first
from chat.search.terms import Terms
from chat.storage.limits import throttle

HITS_PER_PAGE = 50
# About a second's work. A longer search goes on from its cursor.
RECORDS_PER_REQUEST = 300_000
CURSOR = re.compile(r"([0-9]{1,14})-([0-9]{1,14})-([0-9]{1,14})")
FUTURE = Position(10**14 - 1, 0, 0)


class Results(TypedDict):
    messages: list[Message]
    terms: list[str]
    cursor: str | None


def search(actor: Actor, typed: str, *, chat_id: int | None = None, cursor: str = "") -> Results:
    throttle("search", actor.id, limit=300, seconds=60)
    query = Query.parse(typed)
    terms = Terms(query.words)
    author_ids = {people.find(name).pk for name in query.authors}

    def accept(record: Record) -> bool:
        if record.kind != Kind.TEXT or (author_ids and record.author_id not in author_ids):
            return False
        return terms.all_in("\n".join([record.body.text, *(one.name for one in record.body.files)]))

    starts = _starts(_chat_ids(actor, query, chat_id), _position(cursor))
    results = Results(messages=[], terms=query.words, cursor=None)
    records_read = 0
    for step in newest_first(starts, terms, accept):
        if step.hit:
            message = present_one(step.position.chat_id, step.hit)
            message["html"] = terms.highlight(message["html"])
            results["messages"].append(message)
        records_read += step.records_read
        if len(results["messages"]) == HITS_PER_PAGE or records_read >= RECORDS_PER_REQUEST:
            results["cursor"] = "-".join(map(str, step.position))
            break
    return results


def _chat_ids(actor: Actor, query: Query, only: int | None) -> list[int]:
    if only is not None:
        access.require_reader(actor, only)
    chat_ids = access.readable_chat_ids(actor.id) if only is None else [only]
    if not query.places:
        return chat_ids
    chats = listing.chats_of(actor)
    wanted: set[int] = set()
    for place in query.places:
        named = {chat["id"] for chat in chats if place.lstrip("#@").casefold() in _names_of(chat)}
        if not named:
            raise NotFound(_("You are in no chat called “%(name)s”.") % {"name": place})
        wanted |= named
    return [chat_id for chat_id in chat_ids if chat_id in wanted]


def _names_of(chat: listing.ChatSummary) -> set[str]:
    title = chat["title"].lstrip("#@").casefold()
    return {title, chat["peer"]["username"].casefold()} if chat["peer"] else {title}


def _position(cursor: str) -> Position:
    if not cursor:
        return FUTURE
    if match := CURSOR.fullmatch(cursor):
        return Position(*map(int, match.groups()))
    raise Invalid(_("This cursor did not come from a search."))


def _starts(chat_ids: Iterable[int], after: Position) -> Iterator[tuple[int, int]]:
    """For each chat, the seq below which its records come after `after`."""
    since = {chat_id: after.time + (chat_id < after.chat_id) for chat_id in chat_ids}
    for chat_id, span in spans(since).items():
        if isinstance(span, Exception):
            raise span
        yield chat_id, after.seq if chat_id == after.chat_id else span.first_since
