"""Delivers the entries of one shard."""

import logging
import time
from collections import defaultdict
from concurrent.futures import Executor, Future
from functools import partial
from typing import NamedTuple

from django.db import Error as DatabaseError
from django.db import close_old_connections

from chat.history import rights
from chat.rooms import projection
from chat.storage import keys
from chat.storage.client import redis
from delayed import updates
from delayed.delivery.tally import Tally
from delayed.store import sending, writing
from delayed.store.entry import Damaged, Entry, Failure, decode
from delayed.store.ids import chat_by_chat
from delayed.store.keys import shelf

logger = logging.getLogger(__name__)

# A wake-up travels by pub/sub, which can lose it.
LONGEST_SLEEP = 0.9
# A chat costs a script as much as several messages do, so a backlog is sorted by chat first.
BATCHES_IN_VIEW = 10
# The share of a batch from which packing it on the side is worth waiting a turn.
BACKLOG_FROM = 1 / 8


class Packed(NamedTuple):
    shipment: sending.Shipment
    # How many entries were read, and how many of them were left out because their chats are stuck.
    read: int
    stuck: int


class Courier:
    def __init__(self, shard: int, tally: Tally, packer: Executor) -> None:
        self.shard, self.shelf, self.tally = shard, shelf(shard), tally
        self.next_visit = 0.0
        self.has_backlog = False
        self._packer = packer
        # The batch for the next visit, and the ids for those after it, which are due by this time.
        self._packed: Future[Packed] | None = None
        self._waiting: list[bytes] = []
        self._by_ms = 0
        # Chats whose access set is lost while MySQL is down. Their entries wait where they are.
        self._stuck_chats: set[int] = set()
        self._stuck_entries = 0

    def visit(self, ahead_ms: int = 0) -> bool:
        """Delivers what the last visit packed, and reads the next batch. False if there is none."""
        try:
            return self._go_on(ahead_ms)
        except BaseException:
            self.start_over()
            raise

    def start_over(self) -> None:
        """What has been read may no longer be what comes first."""
        if self._packed:
            self._packed.cancel()
        self._packed, self._waiting, self.next_visit = None, [], 0

    def _go_on(self, ahead_ms: int) -> bool:
        packed, self._packed = self._packed, None
        if packed:
            self._deliver(packed.result())
        if not self._waiting:
            self._look(ahead_ms)
        ids, self._waiting = self._waiting[: sending.BATCH], self._waiting[sending.BATCH :]
        self.has_backlog = len(ids) > sending.BATCH * BACKLOG_FROM
        if not ids:
            return False

        pack = partial(self._pack, sending.read_stored(self.shelf, ids), self._by_ms)
        if self.has_backlog or self.next_visit > time.monotonic():
            # It is packed while Redis works for other shards, or while its time comes.
            self._packed = self._packer.submit(pack)
        else:
            self._deliver(pack())
        return True

    def _look(self, ahead_ms: int) -> None:
        # Stuck entries are passed over by their number, so then nothing may go out of turn.
        batches = 1 if self._stuck_chats else BATCHES_IN_VIEW
        due = sending.read_due(self.shelf, self._stuck_entries, ahead_ms, batches)
        self._waiting, self._by_ms, self.next_visit = chat_by_chat(due.ids), due.by_ms, due.first_at
        if not due.ids:
            self._stuck_chats, self._stuck_entries = set(), 0
            self.next_visit = min(due.first_at - ahead_ms / 1000, time.monotonic() + LONGEST_SLEEP)

    def _deliver(self, packed: Packed) -> None:
        sent = packed.shipment.send()
        if sent.total < packed.read:
            self._waiting = []  # They would overtake what has stayed behind.
        self._stuck_entries += packed.stuck
        self.tally.count(delivered=sent.total)
        self._fail(sent.in_damaged_chats, Failure.CHAT_DAMAGED)
        self._judge(sent.denied)

    def _pack(self, batch: list[tuple[bytes, bytes | None]], by_ms: int) -> Packed:
        entries, stuck = [], 0
        for entry_id, stored in batch:
            try:
                entry = decode(entry_id, stored)
            except Damaged as damage:
                self._set_aside(entry_id, stored, str(damage))
                continue
            if keys.shard_of(entry.chat_id) != self.shard:
                self._set_aside(entry_id, stored, "its chat belongs to another shard")
            elif entry.chat_id in self._stuck_chats:
                stuck += 1
            elif sending.is_still_due(self.shelf, entry, by_ms):
                entries.append(entry)
        return Packed(sending.Shipment(self.shelf, entries, by_ms), len(batch), stuck)

    def _set_aside(self, entry_id: bytes, stored: bytes | None, cause: str) -> None:
        if writing.set_aside(self.shelf, entry_id, stored):
            self.tally.count(damaged=1)
            name = entry_id.decode(errors="replace")
            logger.error("Delayed message %s is damaged and was set aside: %s", name, cause)

    def _judge(self, denied: list[Entry]) -> None:
        by_sender = defaultdict(list)
        for entry in denied:
            by_sender[entry.chat_id, entry.author_id].append(entry)
        for (chat_id, author_id), entries in by_sender.items():
            if self._knows_access(chat_id):
                may_read, may_write = redis().execute_command(
                    "SMISMEMBER", keys.chat(chat_id).access, f"r{author_id}", f"w{author_id}"
                )
                if not may_write:
                    self._fail(entries, Failure.READ_ONLY if may_read else Failure.NO_ACCESS)

    def _knows_access(self, chat_id: int) -> bool:
        """A missing access set is rebuilt, never read as "no members"."""
        if rights.is_built(chat_id):
            return True
        if not self._stuck_chats:
            try:
                close_old_connections()
                projection.project(chat_id)
            except DatabaseError as error:
                logger.warning("Delayed messages in chat %d wait for MySQL: %s", chat_id, error)
            else:
                return True
        self._stuck_chats.add(chat_id)
        return False

    def _fail(self, entries: list[Entry], failure: Failure) -> None:
        if entries:
            self.tally.count(failed=writing.fail(entries, failure))
            updates.announce(entries)
