"""Delivers the entries of one shard."""

import logging
import time
from collections import defaultdict
from collections.abc import Iterator

from django.db import Error as DatabaseError
from django.db import close_old_connections

from chat.history import rights
from chat.rooms import projection
from delayed import stale_reminders, unless_reply, updates
from delayed.delivery.tally import Tally
from delayed.store import sending, writing
from delayed.store.entry import Damaged, Failure, ScheduleEntry, decode
from delayed.store.keys import ShardKeys, shard_of_chat

logger = logging.getLogger(__name__)

# A wake-up travels by pub/sub, which can lose it.
LONGEST_SLEEP = 0.9


class ShardDelivery:
    def __init__(self, keys: ShardKeys, tally: Tally) -> None:
        self.keys, self.tally = keys, tally
        # By `time.monotonic`.
        self.next_turn = 0.0
        # Chats whose access set is lost while MySQL is down. Their entries wait where they are.
        self._stuck_chats: set[int] = set()
        self._stuck_entries = 0

    def deliver_batch(self, ahead_ms: int = 0) -> bool:
        """Waits up to `ahead_ms` for a batch to fall due. False if there is none."""
        due = sending.read_due(self.keys, self._stuck_entries, ahead_ms)
        self.next_turn = min(due.first_at - ahead_ms / 1000, time.monotonic() + LONGEST_SLEEP)
        if not due.stored:
            self._stuck_chats, self._stuck_entries = set(), 0
            return False

        entries = stale_reminders.drop_from(list(self._decoded(due.stored)))
        ready = [entry for entry in entries if entry.chat_id not in self._stuck_chats]
        if not ready:
            self._stuck_entries += len(entries)
        time.sleep(max(0, due.first_at - time.monotonic()))
        sent = sending.send(self._unanswered(ready), due.by_ms)
        self.tally.delivered += sent.total
        self._fail(sent.in_damaged_chats, Failure.CHAT_DAMAGED)
        self._fail_if_barred(sent.denied)
        return True

    def _decoded(self, batch: dict[bytes, bytes | None]) -> Iterator[ScheduleEntry]:
        for entry_id, stored in batch.items():
            try:
                entry = decode(entry_id, stored)
                if shard_of_chat(entry.chat_id) != self.keys:
                    raise Damaged("its chat belongs to another shard")
                yield entry
            except Damaged as cause:
                if writing.set_aside(self.keys, entry_id, stored):
                    self.tally.damaged += 1
                    name = entry_id.decode(errors="replace")
                    logger.error("Delayed message %s is damaged and was set aside: %s", name, cause)

    def _unanswered(self, entries: list[ScheduleEntry]) -> list[ScheduleEntry]:
        """The script that delivers asks again, and leaves a late answer to the next batch."""
        obstacles = unless_reply.obstacles(entries)
        if not obstacles:
            return entries
        for failure in unless_reply.STOPPED:
            self._fail([one for one in entries if obstacles.get(one.id) == failure], failure)
        return [entry for entry in entries if entry.id not in obstacles]

    def _fail_if_barred(self, denied: list[ScheduleEntry]) -> None:
        """The other authors' entries go with the next batch."""
        by_sender = defaultdict(list)
        for entry in denied:
            by_sender[entry.chat_id, entry.author_id].append(entry)
        for (chat_id, author_id), entries in by_sender.items():
            if self._knows_access(chat_id) and not rights.may_write(chat_id, author_id):
                may_read = rights.may_read(chat_id, author_id)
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

    def _fail(self, entries: list[ScheduleEntry], failure: Failure) -> None:
        if entries:
            self.tally.failed += writing.fail(entries, failure)
            updates.announce(entries)
