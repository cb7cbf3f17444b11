"""Delivers the entries of one shard."""

import logging
import time
from collections import defaultdict

from django.db import Error as DatabaseError
from django.db import close_old_connections

from chat.rooms import projection
from chat.storage import keys
from chat.storage.client import redis
from delayed import updates
from delayed.delivery.tally import Tally
from delayed.store import sending, writing
from delayed.store.entry import Damaged, Entry, Failure, decode
from delayed.store.keys import shelf

logger = logging.getLogger(__name__)

# A wake-up travels by pub/sub, which can lose it.
LONGEST_SLEEP = 0.9


class Courier:
    def __init__(self, shard: int, tally: Tally) -> None:
        self.shard, self.shelf, self.tally = shard, shelf(shard), tally
        self.next_visit = 0.0
        self.has_backlog = False
        # Chats whose access set is lost while MySQL is down. Their entries wait where they are.
        self._stuck_chats: set[int] = set()
        self._stuck_entries = 0

    def visit(self) -> bool:
        """Delivers one batch. False means that nothing was due."""
        due = sending.read_due(self.shelf, self._stuck_entries)
        self.has_backlog = len(due.ids) == sending.BATCH
        if not due.ids:
            self._stuck_chats, self._stuck_entries = set(), 0
            wait = due.microseconds_to_next / 1e6
            self.next_visit = time.monotonic() + (
                wait if 0 <= wait < LONGEST_SLEEP else LONGEST_SLEEP
            )
            return False
        if entries := self._ready(due):
            sent = sending.send(self.shelf, entries, due.now_ms)
            self.tally.count(delivered=sent.total)
            self._fail(sent.in_damaged_chats, Failure.CHAT_DAMAGED)
            self._judge(sent.denied)
        return True

    def _ready(self, due: sending.Due) -> list[Entry]:
        entries = []
        for entry_id, stored in zip(due.ids, due.stored, strict=True):
            try:
                entry = decode(entry_id, stored)
            except Damaged as damage:
                self._set_aside(entry_id, stored, str(damage))
                continue
            if keys.shard_of(entry.chat_id) != self.shard:
                self._set_aside(entry_id, stored, "its chat belongs to another shard")
            elif entry.chat_id in self._stuck_chats:
                self._stuck_entries += 1
            else:
                entries.append(entry)
        return entries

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
        if projection.is_built(chat_id):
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
