"""Reading history. Nothing older than the chat's `max_age` is returned, unless it is kept."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from chat.history import SYSTEM
from chat.history.record import Record
from chat.history.span import span
from chat.history.threads import Summary, summary_of
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script

PAGE = Script("chat/history/lua/page.lua", "read")
PICK = Script("chat/history/lua/pick.lua", "read")
SCAN_BATCH = 1000

# Every record, those outside threads, or the replies to this root.
View = Literal["all", "main"] | int


class Place(NamedTuple):
    chat_id: int
    seq: int


class Replies(NamedTuple):
    quotes: int = 0
    thread: Summary | None = None


NO_REPLIES = Replies()


class Entry(NamedTuple):
    seq: int
    record: Record
    replies: Replies = NO_REPLIES


class Page(NamedTuple):
    # Before it there are only kept records, from `first_kept_seq` on.
    first_seq: int
    last_seq: int
    revision: int
    max_age: int
    seqs: list[int]
    stored: list[bytes]
    quoted_seqs: list[int]
    roots: list[tuple[int, list[Any] | None]]
    # 1 if the same view has more on that side.
    has_older: int
    has_newer: int
    first_kept_seq: int
    kept_max_age: int

    @property
    def replies(self) -> dict[int, Replies]:
        """For the records that have any."""
        quotes = Counter(self.quoted_seqs)
        threads = {root: summary_of(summary) for root, summary in self.roots}
        return {seq: Replies(quotes[seq], threads.get(seq)) for seq in (*quotes, *threads)}

    @property
    def entries(self) -> list[Entry]:
        replies = self.replies
        return [
            Entry(seq, Record.decode(stored), replies.get(seq, NO_REPLIES))
            for seq, stored in zip(self.seqs, self.stored, strict=True)
        ]


def page(
    chat_id: int,
    *,
    reader_id: int = SYSTEM,
    after: int | None = None,
    before: int | None = None,
    limit: int = 50,
    view: View = "all",
) -> Page:
    """The oldest `limit` records between the cursors if `after` is given, else the newest."""
    cursors = [-1 if cursor is None else cursor for cursor in (after, before)]
    return Page(*PAGE(keys.chat(chat_id), [chat_id, reader_id, *cursors, limit, view]))


def pick(chat_id: int, seqs: Iterable[int], *, reader_id: int = SYSTEM) -> dict[int, Entry]:
    found = PICK(keys.chat(chat_id), [chat_id, reader_id, *seqs])
    return {one[0]: _picked(*one) for one in found}


def pick_at(places: Iterable[Place]) -> dict[Place, Entry]:
    """From any chats, in one round trip. The caller has checked that its reader may see them."""
    by_chat = defaultdict(list)
    for chat_id, seq in places:
        by_chat[chat_id].append(seq)
    calls = [(keys.chat(chat_id), [chat_id, SYSTEM, *seqs]) for chat_id, seqs in by_chat.items()]
    return {
        Place(chat_id, one[0]): _picked(*one)
        for chat_id, found in zip(by_chat, PICK.many(calls) if calls else [], strict=True)
        for one in found
    }


def _picked(seq: int, stored: bytes, quotes: int, summary: list[Any] | None) -> Entry:
    return Entry(seq, Record.decode(stored), Replies(quotes, summary_of(summary)))


def scan(chat_id: int, *, after: int = 0) -> Iterator[Entry]:
    """Every entry, oldest first, read in batches."""
    while entries := page(chat_id, after=after, limit=SCAN_BATCH).entries:
        yield from entries
        after = entries[-1].seq


def stored_before(
    chat_id: int, before: int, limit: int, *, first: int = 1
) -> tuple[Sequence[int], list[bytes]]:
    """The newest seqs from `first` on and their undecoded records, for looking through many.

    Passing records through Lua takes Redis several times as long as a plain LRANGE, so this asks
    where they are, and reads them in a transaction that shows whether they have moved since.
    """
    chat = keys.chat(chat_id)
    while True:
        ends = span(chat_id)
        end = min(before, ends.last_seq + 1)
        start = max(first, ends.first_visible, end - limit)
        if start >= end:
            seqs = _indexed_seqs(chat.kept, first, end - 1) if first < start else []
            kept = sorted(pick(chat_id, seqs).items())[-limit:] if seqs else []
            return [seq for seq, _entry in kept], [entry.record.encode() for _seq, entry in kept]
        together = redis().pipeline(transaction=True)
        together.hget(chat.meta, "first")
        together.lrange(chat.history, start - ends.first_stored, end - 1 - ends.first_stored)
        first_stored, stored = together.execute()
        if int(first_stored or 1) == ends.first_stored:
            return range(start, start + len(stored)), stored


def pinned_seqs(chat_id: int) -> list[int]:
    return _indexed_seqs(keys.chat(chat_id).pins, "-inf", "+inf")


def kept_seqs(chat_id: int) -> list[int]:
    return _indexed_seqs(keys.chat(chat_id).kept, "-inf", "+inf")


def reply_seqs(chat_id: int, seq: int) -> list[int]:
    return _indexed_seqs(keys.chat(chat_id).replies, seq, seq)


def _indexed_seqs(index: str, low: int | str, high: int | str) -> list[int]:
    members: list[bytes] = redis().execute_command("ZRANGEBYSCORE", index, low, high)
    return sorted(int(member.rpartition(b":")[2]) for member in members)
