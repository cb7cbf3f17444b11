"""Finding entries. One that cannot be read is given as a failed entry with no text."""

from collections.abc import Iterator, Sequence

from chat.history.record import Body
from chat.storage.client import redis
from delayed.store import ids
from delayed.store.entry import STAMP, Damaged, Entry, Failure, decode
from delayed.store.keys import Shelf, shelf_of, shelves


def one(author_id: int, entry_id: str) -> Entry | None:
    chat_id = ids.chat_of(entry_id)
    if chat_id is None:
        return None
    shelf, member = shelf_of(chat_id), f"{author_id}:{entry_id}"
    if redis().zscore(shelf.authors, member) is None:
        return None
    return next(iter(pick(shelf, [member.encode()])), None)


def of_author(author_id: int, chat_id: int | None = None) -> list[Entry]:
    """In the order in which they are due."""
    searched = shelves() if chat_id is None else [shelf_of(chat_id)]
    pipeline = redis().pipeline(transaction=False)
    for shelf in searched:
        pipeline.zrangebylex(shelf.authors, *_range_of(author_id))
    found = [
        entry
        for shelf, members in zip(searched, pipeline.execute(), strict=True)
        for entry in pick(shelf, members)
        if chat_id in (None, entry.chat_id)
    ]
    return in_due_order(found)


def in_due_order(entries: Sequence[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (entry.due_ms, entry.id))


def count(author_id: int, *, only_failed: bool = False) -> int:
    pipeline = redis().pipeline(transaction=False)
    for shelf in shelves():
        pipeline.zlexcount(shelf.failed if only_failed else shelf.authors, *_range_of(author_id))
    return sum(pipeline.execute())


def scan(shelf: Shelf, chat_id: int | None = None) -> Iterator[list[bytes]]:
    """Batches of `author:id` members, for `pick`."""
    cursor, pattern = None, "*" if chat_id is None else f"*-{chat_id}"
    while cursor != 0:
        cursor, found = redis().execute_command(
            "ZSCAN", shelf.authors, cursor or 0, "MATCH", pattern, "COUNT", 1000
        )
        yield [member for member, _score in found]


def author_and_chat(member: bytes) -> tuple[int, int]:
    return int(member.partition(b":")[0]), int(member.rpartition(b"-")[2])


def pick(shelf: Shelf, members: Sequence[bytes]) -> list[Entry]:
    if not members:
        return []
    entry_ids = [member.partition(b":")[2] for member in members]
    pipeline = redis().pipeline(transaction=False)
    pipeline.execute_command("HMGET", shelf.entries, *entry_ids)
    pipeline.execute_command("SMISMEMBER", shelf.damaged, *entry_ids)
    return [
        _read(member, stored, set_aside=bool(set_aside))
        for member, stored, set_aside in zip(members, *pipeline.execute(), strict=True)
        if stored is not None
    ]


def _read(member: bytes, stored: bytes, *, set_aside: bool) -> Entry:
    entry_id = member.partition(b":")[2]
    try:
        entry = decode(entry_id, stored)
    except Damaged:
        author_id, chat_id = author_and_chat(member)
        return Entry(
            id=entry_id.decode(),
            stamp=stored[: STAMP.size],
            chat_id=chat_id,
            author_id=author_id,
            due_ms=ids.scheduled_ms(entry_id.decode()),
            body=Body(),
            failure=Failure.DAMAGED,
        )
    if set_aside:  # By a release that could not read it.
        entry.failure = Failure.DAMAGED
    return entry


def _range_of(author_id: int) -> tuple[str, str]:
    return f"[{author_id}:", f"({author_id};"  # ";" is the character after ":"
