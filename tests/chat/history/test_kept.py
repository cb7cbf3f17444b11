"""Kept records, against a model that holds every record and knows nothing of lists or indexes."""

from random import Random

import pytest

from chat.errors import Conflict, NotFound
from chat.history import read, rewrite, threads
from chat.history.consistency import accept_list, first_fault
from chat.history.load import load
from chat.history.record import Attachment, Body, Kind, Record
from chat.history.span import span
from chat.history.stored import moved_records
from chat.history.trim import erase, trim
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms

CHAT = 7
pytestmark = pytest.mark.django_db


def mark(seq, by=1):
    rewrite.rewrite(CHAT, seq, lambda record: setattr(record.body, "kept_by", by))


def fill(number):
    load(CHAT, [Record(Kind.TEXT, now_ms(), 1, Body(text=str(n + 1))) for n in range(number)])


def paged(view, chance, *, forward):
    entries, cursor = [], 0 if forward else None
    while True:
        window = {"after" if forward else "before": cursor, "limit": chance.randint(1, 9)}
        page = read.page(CHAT, view=view, **window)
        assert bool(page.has_older if forward else page.has_newer) == bool(entries)
        entries = entries + page.entries if forward else page.entries + entries
        if not (page.has_newer if forward else page.has_older):
            return entries
        cursor = page.seqs[-1 if forward else 0]


class Model:
    def __init__(self, chance):
        self.chance, self.bodies, self.first, self.last = chance, {}, 1, 0

    @property
    def served(self):
        return {seq: one for seq, one in self.bodies.items() if seq >= self.first or one.kept_by}

    def any_seq(self):
        return self.chance.choice(list(self.served) or [1])

    def write(self):
        for _ in range(6):
            roots = [seq for seq, body in self.served.items() if not body.thread][:4]
            self.last += 1
            body = self.bodies[self.last] = Body(
                text=str(self.last),
                thread=self.chance.choice([None, None, *roots]),
                reply_to=self.chance.choice([None, min(self.any_seq(), self.last - 1) or None]),
                files=[Attachment(f"f{self.last}", "a", 1, "text/plain")],
                pinned=self.chance.random() < 0.3,
                mentions=[2],
                kept_by=self.chance.choice([None, None, 1]),
            )
            load(CHAT, [Record(Kind.TEXT, now_ms(), 1, body)])

    def toggle(self):
        if (seq := self.any_seq()) in self.served:
            self.bodies[seq].kept_by = None if self.bodies[seq].kept_by else 1
            mark(seq, self.bodies[seq].kept_by)

    def hide(self):
        self.first = self.chance.randint(self.first, self.last + 1)
        redis().hset(keys.chat(CHAT).meta, "hidden_below", self.first)

    def trim(self):
        self.first = self.chance.randint(self.first, self.last + 1)
        ceiling = self.chance.choice([0, self.first // 3])
        trim(CHAT, self.first, kept_below_seq=ceiling)
        self.bodies = {seq: body for seq, body in self.served.items() if seq >= ceiling}
        assert list(moved_records(CHAT)) == [seq for seq in self.bodies if seq < self.first]

    def replies_to(self, seq):
        quotes = sum(body.reply_to == seq for body in self.served.values())
        return quotes, [one for one, body in self.served.items() if body.thread == seq]


@pytest.mark.usefixtures("any_redis")
def test_every_read_agrees_with_the_model():
    chance = Random(3)
    model = Model(chance)
    model.write()
    for _ in range(45):
        chance.choice([model.write, model.write, model.toggle, model.hide, model.trim])()
        served, root = model.served, chance.choice([*model.bodies, 1])
        views = {
            "all": list(served),
            "main": [seq for seq, body in served.items() if not body.thread],
            root: model.replies_to(root)[1],
        }
        for view, seqs in views.items():
            entries = paged(view, chance, forward=chance.random() < 0.5)
            assert [entry.seq for entry in entries] == seqs
        picked = read.pick(CHAT, range(1, model.last + 2))
        assert list(picked.values()) == list(read.scan(CHAT))
        for seq, record, (quotes, thread) in picked.values():
            expected_quotes, replies = model.replies_to(seq)
            assert (record.body, quotes) == (served[seq], expected_quotes)
            assert (thread and thread[:2]) == ((len(replies), replies[-1]) if replies else None)
        exists = root in served or bool(views[root])
        assert (threads.find(CHAT, root, reader_id=0).root is not None) == exists
        in_use = redis().hkeys(keys.chat(CHAT).file_uses)
        assert sorted(int(name[1:]) for name in in_use) == list(model.bodies)
        assert first_fault(CHAT) is None
    assert len(moved_records(CHAT)) > 3

    erase(CHAT)
    assert not redis().exists(*keys.owned_by_chat(CHAT), keys.chat(CHAT).file_uses)


@pytest.fixture(autouse=True)
def personal(request):
    if "any_redis" in request.fixturenames:
        request.getfixturevalue("any_redis")
    redis().hset(keys.chat(CHAT).meta, "personal", 0)


def test_the_limit_counts_those_in_the_list_and_those_that_have_left_it(monkeypatch):
    monkeypatch.setattr(rewrite, "MAX_KEPT", 2)
    fill(5)
    mark(1)
    trim(CHAT, 3)
    mark(3)
    with pytest.raises(Conflict, match="2 kept messages, which is the limit"):
        mark(4)

    mark(1, by=None)
    mark(4)
    assert read.kept_seqs(CHAT) == [3, 4]
    with pytest.raises(NotFound):
        mark(1)


def test_a_long_trim_spares_them_in_every_batch(monkeypatch):
    monkeypatch.setattr("chat.history.trim.BATCH", 4)
    fill(20)
    for seq in (1, 4, 5, 18):
        mark(seq)
    trim(CHAT, 20, kept_below_seq=2)
    assert [entry.record.body.text for entry in read.scan(CHAT)] == ["4", "5", "18", "20"]


def test_the_check_finds_a_kept_record_that_is_lost_or_stored_twice():
    fill(5)
    mark(1)
    mark(2)
    trim(CHAT, 4)
    moved = keys.chat(CHAT).kept_records

    redis().hset(moved, 5, redis().hget(moved, 1))
    assert first_fault(CHAT) == "kept message 5 is stored twice"
    accept_list(CHAT)
    redis().hdel(moved, 1)
    assert first_fault(CHAT) == "the index `kept` wrongly lists message 1"
    accept_list(CHAT)
    redis().zrem(keys.chat(CHAT).kept, ":2")
    assert first_fault(CHAT) == "the index `kept` lacks message 2"
    accept_list(CHAT)

    assert first_fault(CHAT) is None
    assert [entry.seq for entry in read.scan(CHAT)] == [2, 4, 5]
    assert span(CHAT).first_stored == 4
