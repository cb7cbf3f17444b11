from datetime import date, datetime, timedelta

import pytest

from chat.errors import Invalid
from chat.storage import keys
from chat.storage.client import redis
from delayed import limits
from delayed.calendar import rules
from delayed.store import writing
from delayed.times.series import Series
from tests.delayed.calendar.days import at, clock_change, day, places, plan, week
from tests.delayed.schedule import deliver, listed, make_due, texts_in, upload
from tests.people import Caller, channel_of, direct_of


def move(caller, place, to, scope="one", status=200):
    found = week(caller, place[:10])
    (one,) = (one for one in found["occurrences"] if one["local"] == place)
    body = {"to": to, "occurrence": one["send_at"], "scope": scope}
    return caller.post(f"/delayed/{one['id']}/move", body, status)


def test_a_week_has_every_occurrence_that_will_go_by_the_callers_clock(anna, chat):
    plan(anna, chat, at(-3), repeat="FREQ=WEEKLY;BYDAY=MO,FR")
    for edge in (at(-1, "23:59"), at(0, "00:00"), at(6, "23:59"), at(7, "00:00")):
        plan(anna, chat, edge)
    paused = plan(anna, chat, at(1), repeat="FREQ=DAILY")
    anna.post(f"/delayed/{paused['id']}/pause")
    seq = anna.say(chat, "a question")["seq"]
    anna.post("/delayed/reminders", {"chat_id": chat, "seq": seq, "send_at": at(2)})

    assert places(anna, day(3)) == [at(0, "00:00"), at(0), at(2), at(4), at(6, "23:59")]
    assert (len(week(anna)["delayed"]), week(anna)["left_out"]) == (4, 1)
    assert places(Caller()) == []


def test_a_reminder_shows_its_message_only_to_who_can_still_read_it(anna):
    boris = Caller()
    chat = channel_of(boris, anna)
    boris.say(chat, "a **question**")
    reminder = anna.post("/delayed/reminders", {"chat_id": chat, "seq": 1, "send_at": at(2)})
    assert week(anna)["reminded_of"] == {reminder["id"]: "a question"}

    anna.delete(f"/chats/{chat}/members/anna")
    assert week(anna)["reminded_of"] == {}


def test_it_reaches_from_this_week_to_a_year_ahead(anna):
    assert week(anna, date.min)["previous"] is None
    assert "a year ahead" in str(anna.get(f"/delayed/week?day={date.max}", 400))


def test_a_message_keeps_its_conditions(anna):
    chat = direct_of(anna, Caller())
    plan(anna, chat, "online", latest=at(0), unless_reply=True)
    moved = move(anna, at(0), at(1))
    assert (moved["when"], moved["unless_reply"], places(anna)) == ("online", True, [at(1)])


@pytest.mark.parametrize("to", ["2001-01-01T09:00", "0001-01-01T00:00", "9999-12-31T23:59", "soon"])
def test_a_time_that_cannot_be_is_refused(anna, chat, to):
    plan(anna, chat, at(0))
    move(anna, at(0), to, status=400)
    assert places(anna) == [at(0)]


class TestSeries:
    @pytest.fixture
    def series(self, anna, chat):
        file = upload(anna, chat)["id"]
        return plan(anna, chat, at(0), repeat="FREQ=DAILY;COUNT=4", files=[file])

    @pytest.mark.usefixtures("any_redis")
    @pytest.mark.parametrize("number", range(4))
    def test_one_is_moved_and_each_goes_once(self, anna, chat, number):
        file = upload(anna, chat)["id"]
        plan(anna, chat, at(0), repeat="FREQ=DAILY;COUNT=4", files=[file])

        assert move(anna, at(number), at(5, "15:30"))["repeat"] is None

        assert places(anna) == [*(at(one) for one in range(4) if one != number), at(5, "15:30")]
        while entries := listed(anna):
            make_due(anna, entries[0]["id"])
            deliver()
        assert texts_in(chat) == ["later"] * 4
        assert redis().hvals(keys.chat(chat).file_uses) == [b"4"]

    @pytest.mark.usefixtures("series")
    @pytest.mark.parametrize("number", [0, 2])
    def test_the_following_are_moved_and_the_earlier_stay(self, anna, number):
        move(anna, at(number), at(number + 1, "18:00"), "following")
        later = (at(one + 1, "18:00") for one in range(number, 4))
        assert places(anna) == [*map(at, range(number)), *later]

    def test_one_that_was_moved_does_not_return_when_the_rest_is(self, anna, series):
        move(anna, at(2), at(6))
        anna.patch(f"/delayed/{series['id']}", {"send_at": at(0, "10:00")})
        move(anna, at(1, "10:00"), at(1, "11:00"), "following")
        assert places(anna) == [at(0, "10:00"), at(1, "11:00"), at(3, "11:00"), at(6)]

    def test_a_weekly_one_changes_its_day(self, anna, chat):
        plan(anna, chat, at(-7), repeat="FREQ=WEEKLY;BYDAY=MO")
        move(anna, at(0), at(3), "following")
        assert [places(anna, day(one)) for one in (-7, 0, 7)] == [[at(-7)], [at(3)], [at(10)]]

    def test_a_move_that_cannot_be_made_changes_nothing(self, anna, chat, series, monkeypatch):
        path, before = f"/delayed/{series['id']}/move", listed(anna)
        anna.post(f"{path}?version=9", {"to": at(5)}, 409)
        anna.post(path, {"to": at(5), "occurrence": f"{at(1, '03:33')}Z"}, 409)
        monkeypatch.setattr(limits, "MAX_PER_PERSON", 1)
        assert move(anna, at(1), at(5), status=409)["error"]["code"] == "too_many_scheduled"
        assert listed(anna) == before

    def test_delivery_that_comes_first_wins(self, anna, chat, series, monkeypatch):
        split = writing.split

        def deliver_first(*args):
            make_due(anna, series["id"])
            deliver()
            return split(*args)

        monkeypatch.setattr(writing, "split", deliver_first)
        move(anna, at(0), at(5), status=409)
        assert places(anna) == [at(1), at(2), at(3)]


class TestClockChanges:
    @pytest.mark.parametrize(("month", "minutes"), [(3, 60), (10, -60)])
    def test_a_series_and_a_moved_message_keep_the_wall_clock(self, anna, chat, month, minutes):
        sunday = clock_change(month)
        saturday = sunday - timedelta(days=1)
        plan(anna, chat, f"{saturday}T09:00", repeat="FREQ=DAILY")
        plan(anna, chat, f"{saturday}T12:00")

        move(anna, f"{saturday}T12:00", f"{sunday}T12:00")

        assert places(anna, sunday) == [f"{saturday}T09:00", f"{sunday}T09:00", f"{sunday}T12:00"]
        assert [one["clock_change"] for one in week(anna, sunday)["days"]] == [0] * 6 + [minutes]

    def test_a_skipped_time_is_refused_and_a_repeated_one_means_its_first(self, anna, chat):
        plan(anna, chat, at(0))
        assert "does not exist" in str(move(anna, at(0), f"{clock_change(3)}T02:30", status=400))
        moved = move(anna, at(0), f"{clock_change(10)}T02:30")
        assert moved["send_at"].startswith(f"{clock_change(10)}T00:30")


@pytest.mark.parametrize(
    ("rule", "to", "expected"),
    [
        ("FREQ=MONTHLY", 9, "FREQ=MONTHLY"),
        ("FREQ=MONTHLY;BYMONTHDAY=1", 9, "FREQ=MONTHLY;BYMONTHDAY=9"),
        ("FREQ=MONTHLY;BYMONTHDAY=-31", 30, "FREQ=MONTHLY;BYMONTHDAY=-2"),
        ("FREQ=MONTHLY;BYDAY=1MO", 9, "FREQ=MONTHLY;BYDAY=2TU"),
        ("FREQ=MONTHLY;BYDAY=1MO", 30, "FREQ=MONTHLY;BYDAY=-1TU"),
        ("FREQ=WEEKLY;BYDAY=MO,TH", 1, "FREQ=WEEKLY;BYDAY=MO,TH"),
    ],
)
def test_a_rule_follows_its_series_to_another_day(rule, to, expected):
    monday = Series(rule, "UTC", datetime.fromisoformat("2027-03-01T09:00"))
    assert rules.moved_to(monday, date(2027, 3, to)) == expected


def test_a_rule_of_several_days_does_not_guess():
    monday = Series("FREQ=WEEKLY;BYDAY=MO,TH", "UTC", datetime.fromisoformat("2027-03-01T09:00"))
    with pytest.raises(Invalid, match="several days"):
        rules.moved_to(monday, date(2027, 3, 2))
