"""A follower that copies every chat's texts, and writers that keep changing them."""

from contextlib import suppress

from chat.errors import NotFound
from chat.history import feed, read
from chat.history.append import append
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.rewrite import rewrite
from chat.history.span import span
from chat.history.trim import trim
from chat.storage import keys


class Killed(Exception):
    pass


class Mirror:
    """Only what it has written so far outlives a kill, which can come before any step."""

    def __init__(self, chat_ids, is_killed=lambda: False):
        self.chat_ids, self.is_killed = chat_ids, is_killed
        self.texts, self.positions, self.caught_up = {}, {}, []

    def position(self, shard):
        return self.positions.get(shard, "")

    def save(self, shard, position):
        self._step()
        self.positions[shard] = position

    def apply(self, shard, changes):
        for change in changes:
            self._copy(change.chat_id, change.seqs)

    def catch_up(self, shard):
        self.caught_up.append(shard)
        for chat_id in self.chat_ids:
            if keys.shard_of(chat_id) == shard:
                known = [seq for id_, seq in self.texts if id_ == chat_id]
                self._copy(chat_id, range(1, max([span(chat_id).last_seq, *known]) + 1))

    def follow_to_the_end(self):
        while True:
            with suppress(Killed):
                if not feed.follow(self):
                    return

    def is_right(self):
        return self.texts == {
            (chat_id, entry.seq): entry.record.body.text
            for chat_id in self.chat_ids
            for entry in read.scan(chat_id)
        }

    def _copy(self, chat_id, seqs):
        found = read.pick(chat_id, seqs)
        for seq in seqs:
            self._step()
            if seq in found:
                self.texts[chat_id, seq] = found[seq].record.body.text
            else:
                self.texts.pop((chat_id, seq), None)

    def _step(self):
        if self.is_killed():
            raise Killed


def change_something(chance, chat_ids):
    chat_id, text = chance.choice(chat_ids), f"text {chance.random()}"
    seq = chance.randint(1, span(chat_id).last_seq + 1)
    match chance.choice(["send", "send", "send", "edit", "edit", "load", "prune"]):
        case "send":
            append(chat_id, Body(text=text))
        case "edit":
            with suppress(NotFound):
                rewrite(chat_id, seq, lambda record: setattr(record.body, "text", text))
        case "load":
            load(chat_id, [Record(Kind.TEXT, 0, 0, Body(text=text))] * 3)
        case "prune":
            trim(chat_id, seq // 2)
