import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

from chat.history.append import append
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.history.trim import trim
from chat.rooms.actions import saved_chat
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import now_ms
from delayed import cleanup
from delayed.models import ArchivedMessage
from delayed.store import reading, sending, writing
from tests.delayed.schedule import DAY, deliver, listed, make_due, run_once, schedule, texts_in
from tests.delayed.test_reminders import remind
from tests.people import channel_of, direct_of


def due_unless_reply(caller, chat_id, text="nudge", **fields):
    entry = schedule(caller, chat_id, text, unless_reply=True, **fields)
    make_due(caller, entry["id"])
    return entry


def failures(caller):
    return [one["failure"] and one["failure"]["code"] for one in listed(caller)]


def test_an_answer_stops_it_and_its_author_sees_why(any_redis, anna, boris):
    chat = direct_of(anna, boris)
    entry = due_unless_reply(anna, chat)
    make_due(anna, schedule(anna, chat, "in any case")["id"])
    boris.say(chat, "here I am")
    assert [one["warning"] and one["warning"]["code"] for one in listed(anna)] == ["answered", None]

    run_once()
    assert texts_in(chat) == ["here I am", "in any case"]
    (stopped,) = listed(anna)
    assert (stopped["text"], stopped["failure"]["code"]) == ("nudge", "answered")
    assert [row.outcome for row in ArchivedMessage.objects.all()] == ["sent"]
    anna.post(f"/delayed/{entry['id']}/send")
    assert texts_in(chat)[-1] == "nudge"


def test_what_is_no_answer(anna, boris, clara, chat):
    before = boris.say(chat, "before")["seq"]
    due_unless_reply(anna, chat)
    anna.say(chat, "my own")
    boris.put(f"/chats/{chat}/messages/{before}/reactions/👍")
    boris.delete(f"/chats/{chat}/messages/{boris.say(chat, 'wrong chat')['seq']}")
    boris.post(f"/chats/{chat}/members", {"username": clara.username})
    append(chat, Body(text="Build passed", author_name="CI"))
    assert deliver().delivered == 1


def test_in_a_thread_only_that_thread_counts(anna, boris, chat):
    one, two = (anna.say(chat, text)["seq"] for text in ("one", "two"))
    for root in one, two:
        due_unless_reply(anna, chat, f"nudge {root}", thread=root)
    boris.say(chat, "other talk")
    append(chat, Body(text="a customer", author_name="Oleg", thread=one))
    deliver()
    assert (texts_in(chat)[-1], failures(anna)) == (f"nudge {two}", ["answered"])


def test_of_two_who_wait_for_each_other_the_first_goes(anna, boris, chat):
    due_unless_reply(anna, chat, "Anna's")
    due_unless_reply(boris, chat, "Boris's")
    deliver()
    assert (texts_in(chat), failures(boris)) == (["Anna's"], ["answered"])


@pytest.mark.parametrize("how", ["pruned", "buried"])
def test_an_answer_that_cannot_be_found_any_more_is_not_taken_for_none(anna, boris, chat, how):
    due_unless_reply(anna, chat)
    seq = boris.say(chat, "the answer")["seq"]
    if how == "pruned":
        trim(chat, seq + 1)
    else:
        load(chat, [Record(Kind.TEXT, now_ms(), 0, Body(text="an alert"))] * 1000)
    assert (deliver().delivered, failures(anna)) == (0, ["answer_unknown"])


def test_a_series_goes_on_until_an_answer_and_again_once_resumed(anna, boris, chat):
    entry_id = due_unless_reply(anna, chat, repeat="FREQ=DAILY")["id"]
    assert deliver().delivered == 1
    boris.say(chat, "all right")
    make_due(anna, entry_id)
    assert (deliver().delivered, failures(anna)) == (0, ["answered"])
    anna.post(f"/delayed/{entry_id}/resume")
    make_due(anna, entry_id)
    assert deliver().delivered == 1


def test_an_edit_keeps_adds_or_drops_the_condition(anna, boris, chat):
    path = f"/delayed/{schedule(anna, chat)['id']}"
    assert anna.patch(path, {"unless_reply": True})["unless_reply"]
    boris.say(chat, "an answer")
    assert anna.patch(path, {"text": "edited", "send_at": "in 3 hours"})["warning"]
    assert anna.patch(path, {"unless_reply": False})["warning"] is None


def test_an_answer_between_the_last_look_and_the_script_counts(anna, boris, chat, monkeypatch):
    due_unless_reply(anna, chat)
    answers, send = ["just in time"], sending.send

    def overtaken(*args):
        if answers:
            boris.say(chat, answers.pop())
        return send(*args)

    monkeypatch.setattr(sending, "send", overtaken)
    deliver()
    assert (texts_in(chat), failures(anna)) == (["just in time"], ["answered"])


def test_an_answer_that_races_two_deliverers_leaves_exactly_one_outcome(anna, boris):
    random, chats = Random(17), [channel_of(anna, boris) for _ in range(25)]

    def after(pause, work, *args, **options):
        time.sleep(pause)
        work(*args, **options)

    with ThreadPoolExecutor(3) as pool:
        for chat in chats:
            due_unless_reply(anna, chat)
            answer = (random.uniform(0, 0.02), append, chat, Body(text="answer"))
            racers = [pool.submit(after, random.uniform(0, 0.01), deliver) for _ in range(2)]
            for racer in [*racers, pool.submit(after, *answer, author_id=boris.id)]:
                racer.result()

    stopped = {one["chat_id"]: one["failure"]["code"] for one in listed(anna)}
    outcomes = Counter((tuple(texts_in(chat)), stopped.get(chat)) for chat in chats)
    assert set(outcomes) <= {(("nudge", "answer"), None), (("answer",), "answered")}


@pytest.mark.parametrize(
    ("place", "answer", "counts"),
    [
        ("direct", "plain", True),
        ("channel", "thread", True),
        ("channel", "reply_to", True),
        ("channel", "plain", False),
    ],
)
def test_a_reminder_comes_only_if_nobody_has_answered(anna, boris, chat, place, answer, counts):
    chat = direct_of(anna, boris) if place == "direct" else chat
    seq = anna.say(chat, "Can somebody look?")["seq"]
    make_due(anna, remind(anna, chat, seq, unless_reply=True)["id"])
    anna.say(chat, "Anybody?", thread=seq, reply_to=seq)
    boris.say(chat, "Yes", **({} if answer == "plain" else {answer: seq}))
    deliver()
    reminders = [text.split(" [")[0] for text in texts_in(saved_chat(anna.id).pk)]
    expected = ([], ["answered"]) if counts else (["You were waiting for an answer to"], [])
    assert (reminders, failures(anna)) == expected


@pytest.mark.parametrize(
    ("meanwhile", "delivered", "stopped"),
    [("answers", 1, ["answered"]), ("removes and answers", 2, []), ("is damaged", 2, [])],
)
def test_the_script_that_delivers_a_reminder_looks_for_its_answer(
    anna, boris, monkeypatch, meanwhile, delivered, stopped
):
    quiet, chat, send = channel_of(boris, anna), channel_of(boris, anna), sending.send
    for one in (quiet, chat):
        make_due(anna, remind(anna, one, anna.say(one, "Well?")["seq"], unless_reply=True)["id"])

    def overtaken(*args):
        monkeypatch.setattr(sending, "send", send)
        if meanwhile == "removes and answers":
            boris.delete(f"/chats/{chat}/members/{anna.username}")
        boris.say(chat, "just in time", thread=1)
        if meanwhile == "is damaged":
            redis().set(keys.chat(chat)[0], "no list")
        return send(*args)

    monkeypatch.setattr(sending, "send", overtaken)
    assert (deliver().delivered, failures(anna)) == (delivered, stopped)


def test_on_a_cluster_a_reminder_sees_the_answer_in_another_slot(on_cluster, anna, boris):
    chat = direct_of(anna, boris)
    make_due(anna, remind(anna, chat, anna.say(chat, "one")["seq"], unless_reply=True)["id"])
    seq = boris.say(chat, "two")["seq"]
    make_due(anna, remind(anna, chat, seq, unless_reply=True)["id"])
    assert (deliver().delivered, failures(anna)) == (1, ["answered"])


def test_whoever_has_left_learns_of_no_answer(anna, boris, chat):
    seq = anna.say(chat, "question")["seq"]
    remind(anna, chat, seq, unless_reply=True)
    boris.delete(f"/chats/{chat}/members/{anna.username}")
    boris.say(chat, "answer", thread=seq)
    assert listed(anna)[0]["warning"] is None


def test_an_answered_reminder_goes_after_a_week_and_a_written_text_stays(anna, boris):
    chat = direct_of(anna, boris)
    seq = anna.say(chat, "question")["seq"]
    old, recent = (remind(anna, chat, seq, unless_reply=True)["id"] for _ in range(2))
    written = due_unless_reply(anna, chat)["id"]
    make_due(anna, recent)
    for entry in (reading.one(anna.id, entry_id) for entry_id in (old, written)):
        writing.replace(entry, entry.revised(due_ms=now_ms() - 8 * DAY))
    boris.say(chat, "answer")
    deliver()
    cleanup.tidy()
    assert [one["id"] for one in listed(anna)] == [written, recent]
