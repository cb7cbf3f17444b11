"""Keeps this host's index up to date, by following the change feed."""

import fcntl
import secrets
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager

from msgspec.structs import replace
from tantivy import Index, IndexWriter

from chat.history import feed, read
from chat.history.feed import Change
from chat.history.record import Kind, Record
from chat.models import Chat
from chat.storage import keys
from chat.storage.capacity import require_disk
from chat.storage.clock import now_ms
from search.index import shards
from search.index.candidates import between
from search.index.documents import SCHEMA, VERSION, document_of, place_of
from search.index.shards import State

WRITER_BYTES = 100_000_000
FIRST_BATCH, BATCH = 100, 2000
ALL_SEQS = range(1, 10**14)
# Only building it anew takes a text's traces out of an index. This leaves hours for that.
TRACES_MS = 20 * 3_600_000


class Indexer:
    def __init__(self, *, rebuild: bool = False, on_built: Callable[[], None] = lambda: None):
        self.indexed = 0
        self._to_rebuild = set(range(keys.SHARDS) if rebuild else ())
        self._on_built = on_built
        self._states: dict[int, State] = {}

    def update(self) -> None:
        """Processes take turns, since an index has one writer."""
        shards.home().mkdir(exist_ok=True)
        with (shards.home() / "lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            while feed.follow(self):
                pass

    def position(self, shard: int) -> str:
        opened = shards.opened([shard]).get(shard)
        if not opened:
            return ""
        state = self._states[shard] = opened.state
        if shard in self._to_rebuild:
            return ""
        is_due = state.traces_since is not None and now_ms() - state.traces_since > TRACES_MS
        return "" if is_due or not (shards.home() / state.directory).exists() else state.position

    def save(self, shard: int, position: str) -> None:
        state = self._states[shard]
        shards.save(shard, replace(state, position=position))
        self._to_rebuild.discard(shard)
        self._remove_directories(shard, but=state.directory)

    def apply(self, shard: int, changes: Sequence[Change]) -> None:
        """A changed message is added again. Its old entry only makes a false candidate."""
        state = self._states[shard]
        if not state.traces_since and any(map(_takes_text_away, changes)):
            self._states[shard] = replace(state, traces_since=now_ms())
        searchable = [one for one in changes if one.seqs and not _is_reaction(one)]
        if not searchable:
            return
        with self._writer(shard) as writer:
            for chat_id, kind, seqs, _detail in _joined(searchable):
                if kind == "removed":
                    ends = place_of(chat_id, seqs.start), place_of(chat_id, seqs.stop)
                    writer.delete_documents_by_query(between("place", *ends))
                else:
                    self._add(writer, chat_id, seqs)

    def catch_up(self, shard: int) -> None:
        """Searches go on using the old directory, if they can, until `save` names the new."""
        self._remove_directories(shard, but=getattr(self._states.get(shard), "directory", ""))
        state = self._states[shard] = State(VERSION, f"{shard}-{secrets.token_hex(4)}")
        (shards.home() / state.directory).mkdir()
        chat_ids = Chat.objects.values_list("pk", flat=True)
        with self._writer(shard) as writer:
            for chat_id in (id_ for id_ in chat_ids if keys.shard_of(id_) == shard):
                self._add(writer, chat_id, ALL_SEQS)
        self._on_built()

    @contextmanager
    def _writer(self, shard: int) -> Iterator[IndexWriter]:
        index = Index(SCHEMA, str(shards.home() / self._states[shard].directory))
        writer = shards.with_tokenizer(index).writer(WRITER_BYTES, num_threads=1)
        try:
            yield writer
            writer.commit()
        finally:
            writer.wait_merging_threads()

    def _add(self, writer: IndexWriter, chat_id: int, seqs: range) -> None:
        shard, before, limit = keys.shard_of(chat_id), seqs.stop, FIRST_BATCH
        while before > seqs.start:
            found, stored = read.stored_before(chat_id, before, limit, first=seqs.start)
            if not stored:
                return
            require_disk(sum(map(len, stored)), shards.home())
            for seq, record in zip(found, map(Record.decode, stored), strict=True):
                if record.kind == Kind.TEXT:
                    writer.add_document(document_of(chat_id, seq, record))
                    self.indexed += 1
            state, before, limit = self._states[shard], found[0], read.next_limit(stored, BATCH)
            self._states[shard] = replace(state, newest_time=max(state.newest_time, record.time))

    @staticmethod
    def _remove_directories(shard: int, *, but: str) -> None:
        for directory in shards.home().glob(f"{shard}-*"):
            if directory.name != but:
                shutil.rmtree(directory)


def _takes_text_away(change: Change) -> bool:
    return change.kind == "removed" or change.detail in {"edited", "deleted"}


def _is_reaction(change: Change) -> bool:
    return change.detail.startswith(("reacted ", "unreacted "))


def _joined(changes: Iterable[Change]) -> list[Change]:
    """Each chat's changes in their order, with a run of sends as one."""
    joined: list[Change] = []
    for change in sorted(changes, key=lambda one: one.chat_id):
        last = joined[-1] if joined else None
        if last and last[:2] == change[:2] and last.seqs.stop == change.seqs.start:
            joined[-1] = last._replace(seqs=range(last.seqs.start, change.seqs.stop))
        else:
            joined.append(change)
    return joined


def shards_ready() -> int:
    """How many of the shards searches can use."""
    opened = shards.opened(range(keys.SHARDS))
    return len(feed.since({shard: one.state.position for shard, one in opened.items()}, most=0))
