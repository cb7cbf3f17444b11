from itertools import count

from hypothesis import given
from hypothesis import strategies as st

from chat.history import read
from chat.history.load import load
from chat.history.put_back import put_back
from chat.history.record import Body, Kind, Record
from chat.history.trim import trim
from chat.storage.client import redis
from tests.properties import seeded

CHAT_IDS = count(1000)
ROOTS = 2


def record(thread=None, also_to_chat=False, kind=Kind.TEXT):
    return Record(kind, 1, 1, Body(thread=thread, also_to_chat=also_to_chat))


def is_in(view, body):
    if view == "main":
        return body.thread is None or body.also_to_chat
    return view in ("all", body.thread)


records = st.builds(record, st.sampled_from([None, 1, 1, 2]), st.booleans(), st.sampled_from(Kind))
cursors = st.none() | st.integers(0, 35)


@seeded
@given(st.lists(records, max_size=30), st.integers(1, 20), st.integers(0, 20), st.data())
def test_each_view_is_paged_as_if_it_were_a_list_of_its_own(later, cut_at, restored, data):
    chat, stored = next(CHAT_IDS), [record()] * ROOTS + later
    load(chat, stored)
    cut_at = 1 + trim(chat, cut_at)
    first = max(1, cut_at - restored)
    if first < cut_at:
        put_back(chat, first, stored[first - 1 : cut_at - 1])

    for view in "all", "main", 1, 2:
        after, before, limit = data.draw(st.tuples(cursors, cursors, st.integers(1, 8)))
        whole = [seq for seq, one in enumerate(stored, 1) if seq >= first and is_in(view, one.body)]
        between = [seq for seq in whole if (after or 0) < seq < (99 if before is None else before)]
        expected = between[-limit:] if after is None else between[:limit]

        page = read.page(chat, after=after, before=before, limit=limit, view=view)
        assert [entry[:2] for entry in page.entries] == [(n, stored[n - 1]) for n in expected]
        if expected:
            ends = (expected[0] > whole[0], expected[-1] < whole[-1])
            assert (page.has_older, page.has_newer) == ends


def commands_for(chat, view):
    def calls():
        return sum(one["calls"] for one in redis().info("commandstats").values())

    read.page(chat, view=view)
    before = calls()
    assert len(read.page(chat, view=view).stored) == 50
    return calls() - before


def test_ten_thousand_replies_add_nothing_to_reading_another_view():
    short, long = next(CHAT_IDS), next(CHAT_IDS)
    for chat, replies in (short, 10), (long, 10_000):
        load(chat, [record()] * 60 + [record(thread=59)] * 60 + [record(thread=60)] * replies)

    for view in "main", 59:
        assert commands_for(long, view) == commands_for(short, view) < 30
