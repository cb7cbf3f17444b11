from datetime import datetime

import pytest

from chat.history.read import scan
from chat.storage.clock import to_ms
from tests.fixtures.waiting import wait_until
from tests.vk_pipeline.desk.conftest import conversation, path, queue, write
from vk_pipeline import replies
from vk_pipeline.desk import deadlines, response_times, watching
from vk_pipeline.desk.models import Answer, Conversation

OFFICE = {"days": [1, 2, 3, 4, 5], "start": "9:00", "end": "18:00"}
SETTINGS = {
    "time_zone": "Europe/Moscow",
    "hours": OFFICE,
    "deadline_minutes": 60,
    "automatic_answer": "",
}


def moscow(moment):
    """The 5th is a Friday."""
    return to_ms(datetime.fromisoformat(f"2024-01-{moment}+03:00"))


def set_up(agent, shop, status=200, **changes):
    return agent.put(f"/chats/{shop.chat_id}/vk/settings", SETTINGS | changes, status)


@pytest.fixture
def at(shop, monkeypatch):
    """Lets the desk act at a moment, and returns the bodies that it has posted."""

    def act(moment):
        before = len(list(scan(shop.chat_id)))
        monkeypatch.setattr(deadlines, "now_ms", lambda: moscow(moment))
        deadlines.act(shop.chat_id)
        return [entry.record.body for entry in scan(shop.chat_id)][before:]

    return act


def ask(shop, peer_id, moment):
    write(shop, peer_id, at=moscow(moment))
    Conversation.objects.filter(peer_id=peer_id).update(queued_at=moscow(moment))


def test_the_assignee_is_reminded_once_when_the_working_time_is_up(shop, anna, boris, at):
    set_up(anna, shop)
    ask(shop, 7, "05T17:30")
    boris.put(path(shop, 7, "assignee"), {"username": "boris"})
    assert queue(anna, shop)[0]["due_at"] == "2024-01-08T06:30:00.000+00:00"
    assert at("06T12:00") == at("08T09:29") == []
    [reminder] = at("08T09:30")
    assert (reminder.thread, reminder.mentions) == (1, [boris.id])
    assert "vk_reply" not in reminder.extra
    assert [item["kind"] for item in boris.get("/inbox")["items"]] == ["mention"]
    Conversation.objects.update(reminded=False)  # As after a crash before the commit.
    assert at("08T12:00") == []


def test_the_channel_hears_of_those_whom_nobody_has_all_in_one(shop, anna, at):
    set_up(anna, shop)
    for peer_id in (1, 2, 3):
        ask(shop, peer_id, "05T10:00")
    ask(shop, 4, "05T10:05")
    anna.post(path(shop, 3, "answers"), {"text": "Yes"})
    [reminder] = at("05T11:00")
    assert reminder.text.startswith("@channel 2 customers")
    assert at("05T11:06") == []
    assert at("05T11:10")[0].text.startswith("@channel 1 customer ")
    assert at("05T15:00") == []


def test_without_a_deadline_nobody_is_reminded(shop, anna, at):
    set_up(anna, shop, deadline_minutes=None)
    ask(shop, 7, "05T10:00")
    assert (at("09T10:00"), queue(anna, shop)[0]["due_at"]) == ([], None)


def test_the_automatic_answer_goes_once_between_two_shifts_and_ends_no_wait(shop, anna, at):
    set_up(anna, shop, automatic_answer="We open at nine.", deadline_minutes=None)
    ask(shop, 6, "05T17:59")
    assert at("05T17:59") == at("05T18:01") == []
    ask(shop, 7, "05T19:00")
    ask(shop, 2_000_000_001, "05T19:00")
    [answer] = at("05T19:00")
    assert (answer.text, answer.extra["vk_reply"]["peer_id"]) == ("We open at nine.", 7)
    assert conversation(shop, 7).state == "waiting"
    ask(shop, 7, "07T12:00")
    assert at("07T12:00") == []
    ask(shop, 7, "08T19:00")
    assert len(at("08T19:00")) == 1


def test_no_automatic_answer_interrupts_somebody_who_works_late(shop, anna, at):
    set_up(anna, shop, automatic_answer="We open at nine.", deadline_minutes=None)
    write(shop, 7, at=moscow("05T19:00"), out=True)
    ask(shop, 7, "05T19:05")
    assert at("05T19:05") == []


def test_the_pipeline_keeps_the_deadlines(shop, anna, pipeline, monkeypatch):
    monkeypatch.setattr(watching, "LOOK_EVERY_SECONDS", 0.05)
    monkeypatch.setattr(deadlines, "now_ms", lambda: moscow("05T19:00"))
    set_up(anna, shop, automatic_answer="We open at **nine**.")
    ask(shop, 7, "05T19:00")
    pipeline.start()
    wait_until(lambda: shop.vk.sent)
    assert [(one["peer_id"], one["message"]) for one in shop.vk.sent] == [("7", "We open at nine.")]


def test_response_times_count_working_time_and_only_what_went(shop, anna, monkeypatch):
    set_up(anna, shop)
    for peer_id, asked in [(1, "05T17:50"), (2, "05T16:00"), (3, "07T12:00"), (4, "05T09:00")]:
        ask(shop, peer_id, asked)
        for _ in range(2):
            seq = anna.post(path(shop, peer_id, "answers"), {"text": "Yes"})["message"]["seq"]
            replies.settle(shop.chat_id, seq, "VK said no" if peer_id == 4 else "")
    conversation(shop, 1)
    Answer.objects.update(given_at=moscow("08T09:10"))
    monkeypatch.setattr(response_times, "now_ms", lambda: moscow("09T01:00"))
    *_, monday, tuesday = anna.get(f"/chats/{shop.chat_id}/vk/response-times")["days"]
    assert monday == {"day": "2024-01-08", "answers": 3, "median_seconds": 1200, "late": 1}
    assert tuesday == {"day": "2024-01-09", "answers": 0, "median_seconds": None, "late": 0}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"time_zone": "Moscow"}, "not a time zone"),
        ({"hours": OFFICE | {"days": []}}, "days"),
        ({"hours": OFFICE | {"end": "25:00"}}, "end"),
        ({"deadline_minutes": 0}, "deadline_minutes"),
        ({"hours": None, "automatic_answer": "Closed"}, "working hours"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_their_cause(shop, anna, changes, cause):
    assert cause in set_up(anna, shop, 400, **changes)["error"]["message"]
    assert anna.get(f"/chats/{shop.chat_id}/vk/settings")["time_zone"] == "UTC"
