from datetime import UTC, datetime, timedelta

from attention.models import ChatLevel, Preferences, Subscription
from attention.notifier import summaries
from attention.status import status
from chat.accounts.erasure import erase
from chat.storage.client import redis
from tests.hours import off_work
from tests.people import channel_of

HOUR = 3600


def test_one_summary_in_the_morning_of_what_is_still_unread(
    anna, boris, chat, direct, phone, notify
):
    off_work(anna, hours_left=5)
    read, deleted = channel_of(anna, boris), channel_of(anna, boris)
    for chat_id in (chat, read, deleted, direct, direct, direct):
        boris.say(chat_id, "@anna a secret")
        notify()
    boris.say(chat, "small talk")
    anna.post(f"/chats/{read}/read", {"seq": 1})
    anna.post(f"/chats/{direct}/read", {"seq": 1})
    boris.delete(f"/chats/{deleted}/messages/1")
    notify(4.5 * HOUR)
    assert phone.pushes == []

    notify(0.5 * HOUR)
    notify(600)
    [summary] = phone.pushes
    assert summary["title"] == "3 messages while you were away"
    assert summary["body"] == f"{boris.user.name} (2), harbour (1)"
    assert (summary["chat_id"], summary["seq"], summary["url"]) == (direct, 3, "/")
    assert summary["chats"] == [
        {"chat_id": direct, "seq": 2, "count": 2},
        {"chat_id": chat, "seq": 1, "count": 1},
    ]
    assert (status().summaries, redis().zcard(summaries.HELD)) == (0, 0)


def test_no_summary_if_all_was_read(anna, boris, direct, phone, notify):
    off_work(anna, hours_left=5)
    boris.say(direct, "hello")
    notify()
    anna.post(f"/chats/{direct}/read", {"seq": 1})
    notify(5 * HOUR)
    assert (phone.pushes, status().summaries) == ([], 0)


def test_clearing_a_quiet_status_brings_it_at_once(anna, boris, direct, phone, notify, listen):
    anna.put("/me/status", {"text": "Holiday", "quiet": True})
    tab = listen(anna)
    boris.say(direct, "hello")
    notify()
    notify(14 * 24 * HOUR)
    anna.delete("/me/status")
    notify(0)
    assert phone.pushes == [tab.expect("notification")["notification"]]
    assert (phone.pushes[0]["kind"], phone.pushes[0]["url"]) == ("summary", f"/chats/{direct}?at=1")


def test_it_comes_when_a_quiet_status_ends(anna, boris, direct, phone, notify):
    until = datetime.now(UTC) + timedelta(hours=1)
    anna.put("/me/status", {"text": "Lunch", "quiet": True, "until": until.isoformat()})
    boris.say(direct, "hello")
    notify()
    assert phone.pushes == []
    notify(HOUR)
    assert phone.seqs == [1]


def test_urgent_rings_through_unless_it_is_forbidden(anna, boris, direct, phone, notify):
    off_work(anna)
    boris.say(direct, "fire", urgent=True)
    boris.say(direct, "by the way")
    notify()
    anna.patch("/me/settings", {"allow_urgent": False})
    boris.say(direct, "fire again", urgent=True)
    notify()
    [push] = phone.pushes
    assert (push["seq"], push["urgent"], push["title"]) == (1, True, f"Urgent: {boris.user.name}")


def test_a_push_that_is_tried_again_after_hours_waits_too(anna, boris, direct, phone, notify):
    phone.answers = [(500, {})]
    boris.say(direct, "hello")
    notify()
    off_work(anna, hours_left=5)
    notify(60)
    assert (phone.requests, phone.pushes) == (1, [])
    notify(5 * HOUR)
    assert [push["kind"] for push in phone.pushes] == ["summary"]


def test_a_busy_chat_pushes_no_other_out(anna, boris, chat, direct, phone, notify, monkeypatch):
    monkeypatch.setattr(summaries, "MOST_IN_A_CHAT", 2)
    anna.put("/me/status", {"text": "Focus", "quiet": True})
    for chat_id in (direct, chat, chat, chat):
        boris.say(chat_id, "@anna")
    notify()
    anna.delete("/me/status")
    notify()
    assert [(one["seq"], one["count"]) for one in phone.pushes[0]["chats"]] == [(2, 2), (1, 1)]


def test_deleting_the_account_leaves_nothing(anna, boris, direct, phone, notify):
    off_work(anna)
    anna.patch("/me/notifications", {"keywords": ["ferry"]})
    anna.put(f"/chats/{direct}/notifications", {"level": "everything"})
    boris.say(direct, "hello")
    notify()
    erase(anna.id)
    notify()
    assert (phone.pushes, status().summaries, redis().zcard(summaries.HELD)) == ([], 0, 0)
    for model in (Subscription, Preferences, ChatLevel):
        assert not model.objects.exists()
