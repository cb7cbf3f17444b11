from contextlib import closing

import pytest
from django.utils.http import http_date

from attention.notifier import outbox, run
from attention.push import answers, client
from attention.status import status
from chat.identity import presence
from chat.storage.clock import now_ms
from tests.fixtures.waiting import wait_until
from tests.people import channel_of
from tests.push_service import SILENCE, push_service


def waiting():
    return sum(status().pushes_by_service.values())


def problems(caller):
    return [device["problem"] for device in caller.get("/me/push")["devices"]]


@pytest.mark.parametrize("code", [404, 410])
def test_a_subscription_that_is_gone_is_forgotten(anna, boris, direct, phone, notify, code):
    phone.answers = [(code, {})]
    for _ in range(2):
        boris.say(direct, "hello")
        notify(60)
    assert (phone.requests, problems(anna), waiting()) == (1, [], 0)


@pytest.mark.parametrize(
    "retry_after", [lambda: "3600", lambda: http_date(now_ms() / 1000 + 3600)], ids=["s", "date"]
)
def test_retry_after_holds_for_all_of_its_pushes(boris, chat, direct, phone, notify, retry_after):
    phone.answers = [(429, {"Retry-After": retry_after()})]
    boris.say(direct, "hello")
    notify()
    boris.say(chat, "@anna")
    notify(3000)
    assert phone.requests == 1
    notify(601)
    assert {push["chat_id"] for push in phone.pushes} == {chat, direct}


@pytest.mark.parametrize("answer", [(500, {}), (503, {"Retry-After": "soon"}), (429, {})])
def test_a_failure_is_tried_again_ever_more_rarely(anna, boris, direct, phone, notify, answer):
    phone.answers = [answer] * 3
    boris.say(direct, "hello")
    for seconds in (2, 300, 200):
        notify(seconds)
    assert phone.requests == 2 and f"HTTP {answer[0]}" in problems(anna)[0]
    notify(101)
    notify(601)
    assert (phone.seqs, problems(anna), waiting()) == ([1], [None], 0)
    assert answers.counts() == {"accepted": 1, "gone": 0, "retried": 3, "refused": 0}


def test_after_a_day_it_is_given_up(boris, direct, phone, notify):
    phone.answers = [(500, {})]
    boris.say(direct, "hello")
    notify()
    notify(86400)
    assert (phone.requests, waiting()) == (1, 0)


@pytest.mark.parametrize("code", [301, 307, 403])
def test_a_redirect_or_refusal_is_final(anna, boris, direct, service, phone, notify, code):
    other = service.device(phone.site_key)
    phone.answers = [(code, {"Location": other.json["endpoint"]})]
    boris.say(direct, "hello")
    notify()
    notify(600)
    assert (phone.requests, other.requests, waiting()) == (1, 0, 0)
    assert f"refused (HTTP {code})" in problems(anna)[0]


def test_silence_is_tried_again(anna, boris, direct, phone, new_notifier, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 0.2)
    phone.answers = [SILENCE]
    with closing(run.Notifier()) as notifier:
        notify = new_notifier(notifier)
        boris.say(direct, "hello")
        notify()
    assert "did not answer" in problems(anna)[0]
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 60)
    with closing(run.Notifier()) as notifier:
        new_notifier(notifier)(600)
    assert phone.seqs == [1]


def test_silence_delays_nobody_else(anna, boris, clara, settings, new_notifier, monkeypatch):
    monkeypatch.setattr(client, "TIMEOUT_SECONDS", 3600)
    monkeypatch.setattr(outbox, "MOST_IN_FLIGHT", outbox.BATCH + 1)
    with push_service() as slow, push_service() as other:
        settings.TIDECHAT_PUSH_ORIGINS = [slow.origin, other.origin]
        silent, beside = [slow.subscribe(anna) for _ in range(2)], slow.subscribe(clara)
        elsewhere, chat = other.subscribe(clara), channel_of(boris, anna, clara)
        for device in silent:
            device.answers = [SILENCE]
        with closing(run.Notifier()) as notifier:
            notify = new_notifier(notifier)
            boris.say(chat, "@channel")
            notify(unanswered=2)
            boris.say(chat, "@clara, with all of the first service's connections taken")
            notify(unanswered=2)
    assert (beside.seqs, elsewhere.seqs) == ([1], [1, 2])


def test_a_newer_message_takes_the_place_of_one_that_waits(boris, direct, chat, phone, notify):
    phone.answers = [(500, {})]
    for chat_id in (direct, direct, direct, chat):
        boris.say(chat_id, "@anna")
        notify()
    topics = [one.headers["Topic"] for one in phone.accepted]
    assert phone.seqs == [2, 3, 1] and topics[0] == topics[1] != topics[2]


@pytest.mark.parametrize("why", ["the first is urgent", "the second is deleted"])
def test_a_push_still_stands_for_the_one_that_it_replaced(boris, direct, phone, notify, why):
    phone.answers = [(429, {"Retry-After": "600"})]
    boris.say(direct, "first", urgent=why == "the first is urgent")
    notify()
    boris.say(direct, "second")
    notify()
    if why == "the second is deleted":
        boris.delete(f"/chats/{direct}/messages/2")
    notify(700)
    assert [push["body"] for push in phone.pushes] == ["first"]


@pytest.mark.parametrize("ending", ["idle", "closed"])
def test_a_push_waits_while_a_tab_is_in_use(anna, boris, direct, phone, notify, listen, ending):
    tab = listen(anna)
    tab.connection.send("active")
    wait_until(lambda: presence.active([anna.id]))
    boris.say(direct, "hello")
    notify()
    assert tab.expect("notification") and phone.pushes == []
    tab.connection.send("idle") if ending == "idle" else tab.connection.close()
    wait_until(lambda: not presence.active([anna.id]))
    notify(5)
    assert phone.seqs == [1]


def test_none_comes_for_somebody_who_stays_active(anna, boris, direct, phone, notify):
    presence.mark_active(anna.id, "laptop")
    presence.mark_idle(anna.id, "a tab that was used before")
    boris.say(direct, "hello")
    notify()
    notify(120)
    assert (phone.pushes, waiting()) == ([], 0)


def test_a_test_reports_each_devices_answer(anna, service, phone, notify, listen):
    tab, gone = listen(anna), service.subscribe(anna)
    gone.answers = [(410, {})]
    anna.put("/me/status", {"text": "Focus", "quiet": True})
    presence.mark_active(anna.id, "laptop")
    obstacles = " ".join(anna.post("/me/push/test")["obstacles"])
    assert "notifier is not running" in obstacles and "status is quiet" in obstacles
    notify()
    assert phone.pushes == [tab.expect("notification")["notification"]]
    devices = [tab.expect("push_tested")["device"] for _ in range(2)]
    problem_of = {device["id"]: device["problem"] for device in devices}
    assert problem_of[phone.id] is None and "ended the subscription" in problem_of[gone.id]
