"""Asks the index which messages may match, newest first."""

import heapq
from collections.abc import Iterable, Iterator, Sequence

from tantivy import FieldType, Occur, Query, Searcher

from search.criteria import ALL_TIME, Criteria
from search.index.documents import SCHEMA, SEQS_IN_A_CHAT, WEEK_MS, place_of
from search.index.shards import Opened
from search.scan import Position

FIRST_BATCH, LARGEST_BATCH = 16, 1024
# Finding the newest matches means visiting all, so recent weeks are asked about first.
WINDOW_WEEKS = (2, 20)
# From here on, one character is a word or an emoji, and rare enough to look up.
FIRST_RARE_CHARACTER = "\u2190"


def candidates(
    shards: Sequence[tuple[Opened, list[int]]], criteria: Criteria, after: Position
) -> Iterator[Position]:
    """In these chats of these shards. The same one can come twice in a row."""
    needs = _needs(criteria)
    own = [(one.searcher, _any_label("chat", chat_ids)) for one, chat_ids in shards]
    newest = max((one.state.newest_time for one, _chat_ids in shards), default=0)
    week = min(after.time, newest) // WEEK_MS
    for weeks in (*WINDOW_WEEKS, 0):
        window = [_any_label("week", range(week - weeks + 1, week + 1))] if weeks else []
        lists = (_newest_first(one, [*needs, chats, *window], after) for one, chats in own)
        yield from heapq.merge(*lists, reverse=True)
        week -= weeks
        after = min(after, Position((week + 1) * WEEK_MS, 0, 0))


def _newest_first(searcher: Searcher, needs: list[Query], after: Position) -> Iterator[Position]:
    """Any number of messages can share a millisecond, so the last one is paged by place."""
    time, below, limit = after.time, place_of(after.chat_id, after.seq), FIRST_BATCH
    while True:
        limit = min(limit * 2, LARGEST_BATCH)
        if below:
            same = [between("time", time, time + 1), between("place", 0, below)]
            found = _top(searcher, [*needs, *same], "place", limit)
            yield from found
            below = place_of(found[-1].chat_id, found[-1].seq) if len(found) == limit else 0
            continue
        found = _top(searcher, [*needs, between("time", ALL_TIME.start, time)], "time", limit)
        if len(found) < limit:
            yield from found
            return
        time, below = found[-1].time, ALL_TIME.stop
        yield from (position for position in found if position.time > time)


def _top(searcher: Searcher, needs: list[Query], order: str, limit: int) -> list[Position]:
    hits = searcher.search(_all(needs), limit, count=False, order_by_field=order).hits
    addresses = [address for _value, address in hits]
    times, places = (searcher.fast_field_values(name, addresses) for name in ("time", "place"))
    found = (
        Position(int(time or 0), *divmod(int(place or 0), SEQS_IN_A_CHAT))
        for time, place in zip(times, places, strict=True)
    )
    return sorted(found, reverse=True)


def _needs(criteria: Criteria) -> list[Query]:
    needs = [_label(trait) for trait, wanted in criteria.traits.items() if wanted]
    for term in criteria.terms:
        choices = list(map(_holding_all, term.fragments))
        needs += choices[0] if len(choices) == 1 else [_any(map(_all, choices))]
    authors = [_label(f"author:{user_id}") for user_id in criteria.author_ids]
    authors += (_all(_holding_all(name.split())) for name in criteria.author_names)
    if authors:
        needs.append(_any(authors))
    if criteria.sent != ALL_TIME:
        needs.append(between("sent", criteria.sent.start, criteria.sent.stop))
    return needs


def _holding_all(fragments: Iterable[str]) -> list[Query]:
    return [need for fragment in fragments for need in _holding(fragment)]


def _holding(fragment: str) -> list[Query]:
    text = " ".join(fragment.split())
    if len(text) >= 3:
        trigrams = {text[start : start + 3] for start in range(len(text) - 2)}
        return [Query.term_query(SCHEMA, "trigrams", one, "basic") for one in trigrams]
    if len(text) < 2 and text < FIRST_RARE_CHARACTER:
        return []
    start = "".join(f"\\x{{{ord(character):x}}}" for character in text)
    return [Query.regex_query(SCHEMA, "trigrams", f"{start}.+")]


def between(field: str, start: int, stop: int) -> Query:
    return Query.range_query(SCHEMA, field, FieldType.Integer, start, stop, include_upper=False)


def _label(label: str) -> Query:
    return Query.term_query(SCHEMA, "labels", label, "basic")


def _any_label(kind: str, values: Iterable[int]) -> Query:
    return _any(_label(f"{kind}:{value}") for value in values)


def _any(queries: Iterable[Query]) -> Query:
    return Query.boolean_query([(Occur.Should, query) for query in queries])


def _all(queries: Sequence[Query]) -> Query:
    return Query.boolean_query([(Occur.Must, query) for query in queries or [Query.all_query()]])
