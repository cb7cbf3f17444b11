"""Searching the chats that somebody is in, and what they have scheduled."""

import re
from collections.abc import Sequence
from typing import Literal

from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.errors import Invalid
from chat.history import read
from chat.history.record import Kind, Record
from chat.identity.actor import Actor
from chat.messages.present import Message, present_at
from chat.rooms import access
from chat.storage.limits import throttle
from delayed.lookup import own_entries
from delayed.present import Delayed, listed
from search import matches, names, ranking
from search.criteria import Criteria
from search.highlight import highlighted
from search.matches import Hit
from search.meaning import SeveralFit, Suggestion, criteria_of
from search.scan import Position

Order = Literal["newest", "best"]

HITS_PER_PAGE = 50
# "Best first" ranks the newest this many matches, then the next as many.
RANKED_TOGETHER = 500
CURSOR = re.compile(r"([0-9]{1,14})-([0-9]{1,8})-([0-9]{1,10})(?:-([0-9]{1,3}))?")


class Results(TypedDict):
    messages: list[Message]
    scheduled: list[Delayed]
    terms: list[str]
    cursor: str | None
    suggestions: list[Suggestion]


def search(
    actor: Actor,
    typed: str,
    *,
    chat_id: int | None = None,
    cursor: str = "",
    order: Order = "newest",
) -> Results:
    throttle_searches(actor)
    try:
        criteria = criteria_of(actor, typed)
    except SeveralFit as choice:
        return Results(
            messages=[], scheduled=[], terms=[], cursor=None, suggestions=choice.suggestions
        )
    hits, goes_on = _page(chats_to_search(actor, criteria, chat_id), criteria, cursor, order)
    if criteria.author_names and not (hits or cursor or goes_on or criteria.author_ids):
        _require_shown_name(actor, criteria)
    return Results(
        messages=_presented(hits, criteria),
        scheduled=[] if cursor else _scheduled(actor, criteria, chat_id),
        terms=criteria.words,
        cursor="-".join(map(str, goes_on)) if goes_on else None,
        suggestions=[],
    )


def throttle_searches(actor: Actor) -> None:
    throttle("search", actor.id, limit=300, seconds=60)


def chats_to_search(actor: Actor, criteria: Criteria, only: int | None) -> list[int]:
    if only is not None:
        access.require_reader(actor, only)
    chat_ids = access.readable_chat_ids(actor.id) if only is None else [only]
    return list(filter(criteria.covers, chat_ids))


def _page(
    chat_ids: list[int], criteria: Criteria, cursor: str, order: Order
) -> tuple[list[Hit], tuple[int, ...] | None]:
    after, shown = _start(cursor)
    if order == "newest":
        return matches.find(chat_ids, criteria, after, HITS_PER_PAGE)
    hits, goes_on = matches.find(chat_ids, criteria, after, RANKED_TOGETHER)
    ranked = sorted(hits, key=lambda hit: -ranking.score(hit.entry.record, criteria))
    end = shown + HITS_PER_PAGE
    if end >= len(ranked):
        return ranked[shown:], goes_on
    # From just above the newest hit, so that new messages do not shift the next page.
    time, chat_id, seq = hits[0].position
    return ranked[shown:end], (time, chat_id, seq + 1, end)


def _start(cursor: str) -> tuple[Position, int]:
    if not cursor:
        return matches.NEWEST, 0
    if found := CURSOR.fullmatch(cursor):
        return Position(*map(int, found.groups()[:3])), int(found[4] or 0)
    raise Invalid(_("This cursor did not come from a search."))


def _require_shown_name(actor: Actor, criteria: Criteria) -> None:
    """`from:` takes the name on a webhook's or a customer's message too, but no unknown one."""
    by_name = Criteria(author_names=criteria.author_names)
    if matches.find(chats_to_search(actor, by_name, None), by_name, matches.NEWEST, 1) == (
        [],
        None,
    ):
        raise names.nobody_called(criteria.author_names[0])


def _presented(hits: Sequence[Hit], criteria: Criteria) -> list[Message]:
    entries = {read.Place(position.chat_id, position.seq): entry for position, entry in hits}
    messages = list(present_at(entries).values())
    for message in messages:
        message["html"] = highlighted(message["html"], criteria.terms)
    return messages


def _scheduled(actor: Actor, criteria: Criteria, chat_id: int | None) -> list[Delayed]:
    entries = [
        entry
        for entry in own_entries(actor, chat_id)
        if criteria.covers(entry.chat_id)
        and criteria.accepts(Record(Kind.TEXT, entry.due_ms, actor.id, entry.body))
    ]
    found = listed(entries[:HITS_PER_PAGE])
    for one in found:
        one["html"] = highlighted(one["html"], criteria.terms)
    return found
