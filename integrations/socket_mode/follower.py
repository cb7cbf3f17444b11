"""Follows the change feed for one bot. Any of its connections may, in any process."""

from collections.abc import Iterable, Iterator, Sequence
from typing import cast

from chat.history import read, rights
from chat.history.feed import Change
from chat.history.read import Entry
from chat.history.record import Kind
from chat.history.span import span
from chat.identity import people
from chat.messages.rendering.render import names_in
from chat.rooms.access import readable_chat_ids
from chat.storage import keys
from integrations.slack import ids
from integrations.socket_mode import queue
from integrations.socket_mode.queue import Event, Type


class BotFollower:
    """For one step. What it finds is queued in one script with the position that it reached."""

    def __init__(self, bot_id: int) -> None:
        self._bot_id = bot_id
        self._positions = queue.positions(bot_id)
        # None for a shard whose feed no longer has the position.
        self._found: list[Event] | None = None

    def position(self, shard: int) -> str:
        return self._positions.get(str(shard), "")

    def apply(self, shard: int, changes: Sequence[Change]) -> None:
        own = set(rights.readable(self._bot_id, list({change.chat_id for change in changes})))
        found: list[Event] = []
        for change in (change for change in changes if change.chat_id in own):
            if change.kind == "joined" and str(self._bot_id) in change.detail.split():
                found = [event for event in found if event.chat_id != change.chat_id]
            found += self._events_of(change)
        self._found = found

    def catch_up(self, shard: int) -> None:
        self._found = None

    def save(self, shard: int, position: str) -> None:
        start, found = self.position(shard), self._found
        if found is None:
            found = list(self._missed(shard, start, position)) if start else []
        queue.add(self._bot_id, shard, start, position, found)

    def _events_of(self, change: Change) -> Iterable[Event]:
        chat_id, words = change.chat_id, change.detail.split()
        match change.kind, words:
            case "sent", _:
                return self._news(chat_id, change.seqs)
            case "joined", _:
                return (Event("joined", chat_id, user_id=int(user_id)) for user_id in words)
            case "changed", [how]:
                return [Event(cast("Type", how), chat_id, change.seqs[0])]
            case "changed", [how, user_id, emoji]:
                return [Event(cast("Type", how), chat_id, change.seqs[0], int(user_id), emoji)]
        return []

    def _missed(self, shard: int, start: str, end: str) -> Iterator[Event]:
        """New messages can be found again in the lists, since a position begins with its time."""
        start_ms, end_ms = (int(position.partition("-")[0]) + 1 for position in (start, end))
        since = max(start_ms, end_ms - queue.KEPT_SECONDS * 1000)
        for chat_id in readable_chat_ids(self._bot_id):
            if keys.shard_of(chat_id) == shard:
                seqs = range(span(chat_id, since).first_since, span(chat_id, end_ms).first_since)
                yield from self._news(chat_id, seqs[-queue.MOST_KEPT :])

    def _news(self, chat_id: int, seqs: range) -> Iterator[Event]:
        for start in range(0, len(seqs), read.SCAN_BATCH):
            for entry in read.pick(chat_id, seqs[start : start + read.SCAN_BATCH]).values():
                if entry.record.kind == Kind.TEXT:
                    yield Event("sent", chat_id, entry.seq)
                    if self._is_called(entry) and ids.of_chat(chat_id).type != "im":
                        yield Event("mentioned", chat_id, entry.seq)

    def _is_called(self, entry: Entry) -> bool:
        """By its own name, and not as one of a group."""
        body = entry.record.body
        bot = self._bot_id in body.mentions and people.by_id([self._bot_id]).get(self._bot_id)
        return bool(bot and f"@{bot['username'].casefold()}" in names_in(body.text, body.format))
