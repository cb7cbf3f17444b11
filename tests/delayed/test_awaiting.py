from contextlib import closing
from datetime import UTC, datetime, timedelta
from threading import Event, Thread

import pytest

from chat.identity import presence
from chat.storage.client import redis
from chat.storage.clock import iso, now_ms, to_ms
from delayed.after_restore import hold_overdue
from delayed.delivery.runs import Run
from delayed.store.keys import shard_of_chat
from tests.chat.live.sockets import Socket
from tests.delayed.schedule import DAY, HOUR, deliver, listed, make_due, schedule, texts_in
from tests.fixtures.waiting import wait_until
from tests.hours import days_off, off_work
from tests.people import direct_of


@pytest.fixture
def direct(anna, boris):
    return direct_of(anna, boris)


def times(caller):
    return [(one["when"], one["send_at"]) for one in listed(caller)]


def test_it_waits_for_their_hours_and_follows_a_change_of_them(anna, boris, direct):
    start = off_work(boris)
    fixed = schedule(anna, direct, "fixed", ahead=9 * DAY)
    asked = {"chat_id": direct, "send_at": "working_hours"}
    assert anna.post("/delayed/preview", asked)["send_at"] == iso(to_ms(start))
    schedule(anna, direct, "hello", send_at="working_hours")
    assert deliver().delivered == 0
    assert times(anna) == [("working_hours", iso(to_ms(start))), (None, fixed["send_at"])]

    boris.patch("/me/settings", {"days_off": [days_off(start, start + timedelta(days=1))]})
    later = iso(to_ms(start + timedelta(days=2)))
    assert times(anna) == [("working_hours", later), (None, fixed["send_at"])]

    boris.patch("/me/settings", {"hours": None, "days_off": []})
    deliver()
    assert texts_in(direct) == ["hello"]


def test_it_waits_out_a_quiet_status_that_has_an_end(anna, boris, direct):
    until = boris.put("/me/status", {"quiet": True, "until": iso(now_ms() + HOUR)})["until"]
    assert schedule(anna, direct, send_at="working_hours")["send_at"] == until
    boris.put("/me/status", {"quiet": True})
    assert deliver().delivered == 1


@pytest.mark.parametrize("when", ["working_hours", "online"])
def test_for_somebody_who_is_there_it_goes_at_once(anna, boris, direct, when):
    presence.mark_online([boris.id])
    schedule(anna, direct, send_at=when)
    assert deliver().delivered == 1


def test_what_waits_goes_in_order_when_they_come_online(any_redis, anna, boris, clara):
    direct = direct_of(anna, boris)
    for text, hours in [("one", 2), ("two", 1)]:
        schedule(anna, direct, text, send_at="online", latest=f"in {hours} hours")
    presence.mark_online([anna.id, clara.id])
    assert deliver().delivered == 0
    presence.mark_online([boris.id])
    deliver()
    assert (texts_in(direct), listed(anna)) == (["one", "two"], [])
    assert not redis().exists(shard_of_chat(direct).for_online)


def test_a_running_ticker_notices_a_socket(anna, boris, direct, server):
    stop = Event()
    ticker = Run(stop).ticker
    thread = Thread(target=ticker.run, args=[lambda: True])
    schedule(anna, direct, "welcome", send_at="online")
    thread.start()
    try:
        with closing(Socket(server, boris.headers).connection):
            assert wait_until(lambda: texts_in(direct)) == ["welcome"]
    finally:
        stop.set()
        thread.join()
        ticker.close()


def test_at_its_latest_time_it_goes_anyway(anna, direct):
    entry = schedule(anna, direct, send_at="online")
    left = datetime.fromisoformat(entry["send_at"]) - datetime.now(UTC)
    assert timedelta(days=6, hours=23) < left < timedelta(days=7, hours=1)
    make_due(anna, entry["id"])
    assert deliver().delivered == 1
    assert not redis().exists(shard_of_chat(direct).for_online)


def test_only_a_time_of_its_own_ends_the_waiting(anna, boris, direct):
    path, later = f"/delayed/{schedule(anna, direct, send_at='online')['id']}", iso(now_ms() + DAY)
    assert anna.patch(path, {"text": "edited"})["when"] == "online"
    anna.patch(path, {"latest": later})
    assert times(anna) == [("online", later)]
    assert anna.patch(path, {"send_at": later})["when"] is None
    presence.mark_online([boris.id])
    assert deliver().delivered == 0
    anna.patch(path, {"send_at": "online"})
    assert deliver().delivered == 1


def test_after_a_restore_it_is_held(anna, boris, direct):
    schedule(anna, direct, send_at="online")
    assert hold_overdue() == 1
    presence.mark_online([boris.id])
    assert (deliver().delivered, listed(anna)[0]["failure"]["code"]) == (0, "held")


@pytest.mark.parametrize("when", ["working_hours", "online"])
def test_it_needs_a_direct_chat_of_ones_own(anna, clara, chat, direct, when):
    assert schedule(anna, chat, send_at=when, status=400)["error"]["code"] == "not_a_direct_chat"
    anna.post("/delayed/preview", {"send_at": when}, 400)
    clara.post("/delayed/preview", {"send_at": when, "chat_id": direct}, 404)


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"send_at": "working_hours", "repeat": "FREQ=DAILY"}, "bad_repeat"),
        ({"send_at": "online", "latest": "every day at 9"}, "bad_repeat"),
        ({"send_at": "online", "latest": "2020-01-01T10:00"}, "time_in_past"),
        ({"latest": "tomorrow"}, "invalid"),
        ({"urgent": True, "repeat": "FREQ=DAILY"}, "bad_repeat"),
    ],
)
def test_what_does_not_go_together_is_refused(anna, direct, fields, code):
    assert schedule(anna, direct, status=400, **fields)["error"]["code"] == code
