"""Reading history. Nothing older than the chat's `max_age` is returned, unless it is kept."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple

from chat.history import SYSTEM
from chat.history.record import Record
from chat.history.span import span
from chat.history.threads import Summary, stored_summaries, summary_of
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.scripts import Script
from chat.turns import in_turns

PAGE = Script("chat/history/lua/page.lua", "read")
PICK = Script("chat/history/lua/pick.lua", "read")
SCAN_BATCH = 1000
BYTES_PER_READ = 1024 * 1024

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
    roots: list[int]
    summaries: list[list[Any] | None]
    # 1 if the same view has more on that side.
    has_older: int
    has_newer: int
    first_kept_seq: int
    kept_max_age: int

    @property
    def replies(self) -> dict[int, Replies]:
        """For the records that have any."""
        quotes = Counter(self.quoted_seqs)
        threads = dict(zip(self.roots, map(summary_of, self.summaries), strict=True))
        return {seq: Replies(quotes[seq], threads.get(seq)) for seq in (*quotes, *threads)}

    @property
    def entries(self) -> list[Entry]:
        replies = self.replies
        entries = (
            Entry(seq, Record.decode(stored), replies.get(seq, NO_REPLIES))
            for seq, stored in zip(self.seqs, self.stored, strict=True)
        )
        return in_turns(entries, _text_length)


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
    found = Page(*PAGE(keys.chat(chat_id), [chat_id, reader_id, *cursors, limit, view]))
    found = _with_all_summaries(chat_id, found)
    if not (left := found.seqs[len(found.stored) :]):
        return found
    # These may be newer than the page's revision, whose later changes then repeat what they show.
    picked = in_turns(_pick_rest(chat_id, reader_id, left), lambda one: len(one[1]))
    rest = {one[0]: one[1] for one in picked}
    seqs = found.seqs[: len(found.stored)]
    return found._replace(seqs=[*seqs, *rest], stored=[*found.stored, *rest.values()])


def _with_all_summaries(chat_id: int, found: Page) -> Page:
    rest = stored_summaries(chat_id, found.roots[len(found.summaries) :])
    return found._replace(summaries=[*found.summaries, *rest])


def pick(chat_id: int, seqs: Iterable[int], *, reader_id: int = SYSTEM) -> dict[int, Entry]:
    return _entries(chat_id, reader_id, *PICK(keys.chat(chat_id), [chat_id, reader_id, *seqs]))


def pick_at(places: Iterable[Place]) -> dict[Place, Entry]:
    """From any chats, in one round trip. The caller has checked that its reader may see them."""
    by_chat = defaultdict(list)
    for chat_id, seq in places:
        by_chat[chat_id].append(seq)
    calls = [(keys.chat(chat_id), [chat_id, SYSTEM, *seqs]) for chat_id, seqs in by_chat.items()]
    return {
        Place(chat_id, seq): entry
        for chat_id, reply in zip(by_chat, PICK.many(calls) if calls else [], strict=True)
        for seq, entry in _entries(chat_id, SYSTEM, *reply).items()
    }


def _entries(
    chat_id: int, reader_id: int, found: list[list[Any]], left: list[int]
) -> dict[int, Entry]:
    entries = (
        Entry(seq, Record.decode(stored), Replies(quotes, summary_of(summary)))
        for seq, stored, quotes, summary in chain(found, _pick_rest(chat_id, reader_id, left))
    )
    return {entry.seq: entry for entry in in_turns(entries, _text_length)}


def _pick_rest(chat_id: int, reader_id: int, seqs: list[int]) -> Iterator[list[Any]]:
    """The long records that a first call had no room for."""
    while seqs:
        found, seqs = PICK(keys.chat(chat_id), [chat_id, reader_id, *seqs])
        yield from found


def _text_length(entry: Entry) -> int:
    return len(entry.record.body.text)


def scan(chat_id: int, *, after: int = 0) -> Iterator[Entry]:
    """Every entry, oldest first, read in batches."""
    while True:
        found = Page(*PAGE(keys.chat(chat_id), [chat_id, SYSTEM, after, -1, SCAN_BATCH, "all"]))
        if not (seqs := found.seqs[: len(found.stored)]):
            return
        end = bisect(found.roots, seqs[-1])
        found = found._replace(seqs=seqs, roots=found.roots[:end], summaries=found.summaries[:end])
        yield from _with_all_summaries(chat_id, found).entries
        after = seqs[-1]


def next_limit(stored: Sequence[bytes], most: int) -> int:
    """For the next `stored_before`: fewer if these records were long."""
    return max(1, min(most, BYTES_PER_READ * len(stored) // sum(map(len, stored))))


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
