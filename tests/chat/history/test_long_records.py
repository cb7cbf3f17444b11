"""A script reads a bounded number of bytes, and its callers still get all that they ask for."""

import pytest

from chat.history import answers, read, threads, waiting
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.stored import stored_records
from chat.history.trim import trim
from chat.storage import keys, scripts
from chat.unread import actions

COUNT = 120
SEQS = range(1, COUNT + 1)


def text_of(seq):
    return f"{seq} " + "я" * (20_000 if seq % 30 else 5)


@pytest.fixture
def filled(any_redis, chat, anna):
    """Each quotes the one before it."""
    bodies = [Body(text=text_of(seq), reply_to=seq - 1 or None) for seq in SEQS]
    load(chat, [Record(Kind.TEXT, 1, anna.id, body) for body in bodies])
    return chat


@pytest.fixture
def replies(monkeypatch):
    """The size of each script's reply."""
    sizes, call = [], scripts.Script.__call__

    def size_of(reply):
        if isinstance(reply, list):
            return sum(map(size_of, reply))
        return len(reply) if isinstance(reply, bytes) else 0

    def measured(*args):
        reply = call(*args)
        sizes.append(size_of(reply))
        return reply

    monkeypatch.setattr(scripts.Script, "__call__", measured)
    return sizes


READERS = {
    "page": lambda chat: [one.record for one in read.page(chat, limit=200).entries],
    "pick": lambda chat: [one.record for one in read.pick(chat, SEQS).values()],
    "pick_at": lambda chat: [
        one.record for one in read.pick_at(read.Place(chat, seq) for seq in SEQS).values()
    ],
    "scan": lambda chat: [one.record for one in read.scan(chat)],
    "stored": lambda chat: stored_records(chat, SEQS),
}


def test_every_reader_gets_them_all_in_small_replies(filled, replies):
    for name, reader in READERS.items():
        assert [record.body.text for record in reader(filled)] == [*map(text_of, SEQS)], name
        assert max(replies) < 700_000, name


def test_a_page_is_as_long_as_was_asked_for(filled, boris):
    page = boris.get(f"/chats/{filled}/messages?before=111")
    assert [one["text"] for one in page["messages"]] == [text_of(seq) for seq in range(61, 111)]
    assert [one["reply_to"]["text"].split()[0] for one in page["messages"]] == [
        str(seq) for seq in range(60, 110)
    ]
    assert {one["reply_count"] for one in page["messages"]} == {1}
    assert page["has_older"] and page["has_newer"]


def test_threads_that_end_in_long_replies_are_summarised_a_few_at_a_time(any_redis, chat, anna):
    roots = range(1, 41)
    load(chat, [Record(Kind.TEXT, 1, anna.id, Body(text=text_of(root))) for root in roots])
    long_replies = (Body(text=text_of(1), thread=root) for root in roots)
    load(chat, [Record(Kind.TEXT, body.thread, anna.id, body) for body in long_replies])
    expected = {root: threads.Summary(1, 40 + root, root, (anna.id,)) for root in roots}

    def summaries_of(entries):
        return {one.seq: one.replies.thread for one in entries if one.replies.thread}

    assert summaries_of(read.page(chat, view="main").entries) == expected
    assert summaries_of(read.pick(chat, roots).values()) == expected
    assert summaries_of(read.scan(chat)) == expected
    listed = threads.latest(chat, reader_id=anna.id, before=100, limit=50)
    assert [(one.root, one.summary) for one in listed] == [*expected.items()][::-1]

    assert len(threads.SUMMARIES(keys.chat(chat), [chat, *roots])) == 4
    first_call = read.Page(*read.PAGE(keys.chat(chat), [chat, anna.id, -1, -1, 50, "main"]))
    assert len(first_call.summaries) == 4


def test_what_waits_for_somebody_has_its_times_however_long_it_is(any_redis, chat, anna, boris):
    seqs = [anna.say(chat, "я" * 10_000)["seq"] for _ in range(20)]
    entries = read.pick(chat, seqs)

    found = waiting.waiting(boris.id, {chat: True}, 50)

    assert {one.seq: one.time for one in found} == {seq: entries[seq].record.time for seq in seqs}
    in_one_call = waiting.WAITING(keys.chat(chat), [chat, boris.id, 1, 50])
    assert sum(time is not None for time, *_ in in_one_call) == 7


def test_what_is_pruned_while_a_page_is_read_is_left_out(filled, monkeypatch):
    pick = read.PICK
    monkeypatch.setattr(read, "PICK", lambda *call: [trim(filled, 101), pick(*call)][1])
    entries = read.page(filled, limit=200).entries
    assert [one.seq for one in entries] == [1, 2, 3, 4, *range(101, COUNT + 1)]
    assert all(one.record.body.text == text_of(one.seq) for one in entries)


def test_a_search_for_an_answer_gives_up_after_a_megabyte(filled, anna):
    near, far = (answers.Question(filled, anna.id, after) for after in (COUNT - 20, 1))
    assert answers.verdicts([near, far]) == {near: "unanswered", far: "unknown"}


def test_marking_unread_looks_through_a_megabyte_for_ones_own(filled, anna):
    actions.mark_read(anna.actor, filled, COUNT)
    actions.mark_unread(anna.actor, filled, 1)
    assert anna.get(f"/chats/{filled}")["unread"] == COUNT - 28


def test_fewer_are_asked_for_after_long_ones():
    assert read.next_limit([bytes(100)] * 100, 2000) == 2000
    assert read.next_limit([bytes(100_000)] * 100, 2000) == 10
