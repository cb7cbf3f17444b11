import pytest
from django.conf import settings

from chat.files.sweep import sweep
from chat.history.record import Body
from chat.history.trim import trim
from chat.storage import keys
from chat.storage.client import redis
from chat.storage.clock import from_ms, iso, now_ms
from delayed import actions
from tests.delayed.schedule import (
    DAY,
    HOUR,
    deliver,
    listed,
    make_due,
    plant,
    schedule,
    texts_in,
    upload,
)
from tests.people import Caller, channel_of


def test_a_scheduled_message_is_for_its_author_alone_until_it_is_due(anna, boris, chat):
    entry = schedule(anna, chat, "**hello**")
    assert (entry["status"], entry["html"]) == ("pending", "<p><strong>hello</strong></p>\n")
    assert deliver().delivered == 0
    assert (listed(anna), listed(boris), texts_in(chat)) == ([entry], [], [])

    make_due(anna, entry["id"])
    assert deliver().delivered == 1
    message = boris.read(chat)["messages"][-1]
    assert (message["author"], message["text"], listed(anna)) == ("anna", "**hello**", [])


def test_it_holds_a_reply_and_mentions_and_notifies_like_any_other(anna, boris, chat):
    question = boris.say(chat, "When?")
    make_due(anna, schedule(anna, chat, "Now, @Boris", reply_to=question["seq"])["id"])
    deliver()
    answer = boris.get(f"/chats/{chat}/messages/{question['seq']}/replies")["messages"][0]
    assert (answer["reply_to"]["text"], answer["mentions"]) == ("When?", [boris.id])
    standing = boris.get(f"/chats/{chat}")
    assert (standing["unread"], standing["mentions"]) == (1, 1)


def test_a_delivery_is_not_unread_for_its_author_and_marks_nothing_else_as_read(anna, boris, chat):
    plant(anna, chat)
    deliver()
    assert anna.get(f"/chats/{chat}")["unread"] == 0
    unseen = boris.say(chat, "Anna has not seen this")
    plant(anna, chat)
    deliver()
    assert anna.get(f"/chats/{chat}")["read_seq"] == unseen["seq"] - 1


def test_ones_own_scheduled_mention_is_neither_unread_nor_a_mention(anna, boris, chat):
    boris.say(chat, "unseen")
    for author, text in (anna, "@channel"), (boris, "between"), (anna, "again"):
        make_due(author, schedule(author, chat, text)["id"])
    deliver()
    summary = anna.get(f"/chats/{chat}")
    assert (summary["unread"], summary["mentions"]) == (2, 0)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"text": "  "}, "empty"),
        ({"text": "x" * 10_001}, "too long"),
        ({"text": "a\x00b"}, "NUL"),
        ({"text": "a\ud800b"}, "surrogate"),
        ({"send_at": "2020-01-01T09:00Z"}, "in the past"),
        ({"send_at": "0001-01-01T00:00"}, "in the past"),
        ({"send_at": "9999-12-31T23:59", "repeat": "FREQ=DAILY"}, "ten years"),
        ({"send_at": "soon"}, "is not a time"),
        ({"repeat": "FREQ=SECONDLY"}, "FREQ=SECONDLY"),
        ({"files": ["made-up"]}, "Attach it again"),
        ({"reply_to": 99}, "no message 99"),
    ],
    ids=ascii,
)
def test_bad_input_is_refused_with_its_cause(anna, chat, fields, cause):
    body = {"chat_id": chat, "text": "hi", "send_at": iso(now_ms() + HOUR)} | fields
    response = anna.client.post("/api/v1/delayed", body, "application/json")
    assert 400 <= response.status_code < 500
    assert cause in response.json()["error"]["message"]
    assert listed(anna) == []


def test_nobody_schedules_into_a_chat_that_they_are_not_in(anna, boris):
    schedule(anna, channel_of(boris, private=True), status=404)
    schedule(anna, channel_of(boris), status=403)


def test_only_the_author_reaches_an_entry(anna, boris, chat):
    entry = schedule(anna, chat, repeat="FREQ=DAILY")
    path = f"/delayed/{entry['id']}"
    for other in (boris, Caller(is_staff=True)):
        other.get(path, 404)
        other.patch(path, {"text": "mine"}, 404)
        other.delete(path, 404)
        for step in ("send", "pause", "resume", "skip"):
            other.post(f"{path}/{step}", status=404)
    assert anna.get(path) == entry


def test_an_edit_changes_what_is_sent_and_when(anna, boris, chat):
    entry = schedule(anna, chat)
    later = iso(now_ms() + DAY)
    anna.patch(f"/delayed/{entry['id']}", {"text": "for @boris"})
    edited = anna.patch(f"/delayed/{entry['id']}", {"send_at": later})
    assert (edited["text"], edited["send_at"], listed(anna)) == ("for @boris", later, [edited])
    anna.post(f"/delayed/{entry['id']}/send")
    assert boris.read(chat)["messages"][-1]["mentions"] == [boris.id]


def test_a_refused_edit_changes_nothing(anna, chat):
    entry = schedule(anna, chat)
    anna.patch(f"/delayed/{entry['id']}", {"text": "new", "send_at": "2020-01-01T00:00Z"}, 400)
    anna.patch(f"/delayed/{entry['id']}", {"text": ""}, 400)
    assert listed(anna) == [entry]


def test_another_apps_body_survives_edits_and_repeats(anna, boris, chat):
    question = boris.say(chat, "?")["seq"]
    body = Body(text="a", reply_to=question, extra={"app": [1]}, author_name="Bot")
    entry = actions.schedule_body(anna.actor, chat, body, from_ms(now_ms() + HOUR), "FREQ=DAILY")
    actions.edit(anna.actor, entry.id, text="b")
    for _ in range(2):
        actions.send_now(anna.actor, entry.id)
    last = boris.read(chat)["messages"][-1]
    assert (last["text"], last["extra"], last["author_name"]) == ("b", {"app": [1]}, "Bot")
    assert last["reply_to"]["seq"] == question


def test_a_cancelled_message_leaves_nothing(anna, chat):
    entry = plant(anna, chat)
    assert anna.delete(f"/delayed/{entry.id}")["status"] == "cancelled"
    assert (deliver().delivered, redis().keys("*:delayed:*")) == (0, [])


def test_send_now_sends_once(anna, chat):
    path = f"/delayed/{schedule(anna, chat)['id']}/send"
    assert anna.post(path)["status"] == "sent"
    assert anna.post(path, status=409)["error"]["code"] == "already_sent"
    assert (texts_in(chat), listed(anna)) == (["later"], [])


def stored_files():
    """What is left once every upload's time to be claimed has run out."""
    for shard in range(keys.SHARDS):
        for file_id in redis().zrange(keys.orphans(shard), 0, -1):
            redis().zadd(keys.orphans(shard), {file_id: 0})
    sweep()
    return len([path for path in settings.MEDIA_ROOT.rglob("*") if path.is_file()])


def test_a_file_waits_for_delivery_and_then_belongs_to_the_message(anna, boris, chat):
    entry = schedule(anna, chat, "", files=[upload(anna, chat)["id"]])
    assert stored_files() == 1
    assert boris.client.get(entry["files"][0]["url"]).status_code == 404
    make_due(anna, entry["id"])
    deliver()
    message = boris.read(chat)["messages"][-1]
    assert stored_files() == 1
    assert boris.client.get(message["files"][0]["url"]).getvalue() == b"the contents"
    anna.delete(f"/chats/{chat}/messages/{message['seq']}")
    assert stored_files() == 0


def test_files_go_when_they_are_edited_out_or_cancelled(anna, chat):
    entry = schedule(anna, chat, files=[upload(anna, chat, name)["id"] for name in "ab"])
    anna.patch(f"/delayed/{entry['id']}", {"text": "still both"})
    assert stored_files() == 2
    anna.patch(f"/delayed/{entry['id']}", {"files": [entry["files"][1]["id"]]})
    assert stored_files() == 1
    anna.delete(f"/delayed/{entry['id']}")
    assert stored_files() == 0


def test_a_series_keeps_its_file_when_an_occurrence_is_pruned(anna, chat):
    entry = schedule(anna, chat, files=[upload(anna, chat)["id"]], repeat="FREQ=DAILY;COUNT=2")
    for files_left in (1, 0):
        anna.post(f"/delayed/{entry['id']}/send")
        trim(chat, anna.read(chat)["last_seq"] + 1)
        assert stored_files() == files_left
