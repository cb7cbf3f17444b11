import pytest

from chat.storage.clock import iso
from delayed import timing
from tests.delayed.instants import ms
from tests.delayed.schedule import schedule


@pytest.fixture(autouse=True)
def _berlin_before_the_clocks_change(anna, monkeypatch):
    anna.patch("/me/settings", {"time_zone": "Europe/Berlin"})
    monkeypatch.setattr(timing, "now_ms", lambda: ms("2027-03-27T07:00+01:00"))


def test_a_time_without_an_offset_is_in_the_callers_zone(anna, chat):
    for send_at in ("2027-03-28T08:00", "tomorrow 08:00"):
        assert schedule(anna, chat, send_at=send_at)["send_at"] == "2027-03-28T06:00:00.000+00:00"


def test_a_series_is_in_the_callers_zone_even_if_its_start_has_an_offset(anna, chat):
    entry = schedule(anna, chat, send_at="2027-03-27T08:00Z", repeat="FREQ=DAILY")
    assert entry["upcoming"][:2] == [iso(ms("2027-03-27T08:00Z")), iso(ms("2027-03-28T07:00Z"))]


@pytest.mark.parametrize(
    ("send_at", "code"),
    [("2027-03-28T02:30", "time_does_not_exist"), ("2027-10-31T02:30", "time_ambiguous")],
)
def test_a_time_in_a_clock_change_names_its_cause(anna, chat, send_at, code):
    assert schedule(anna, chat, send_at=send_at, status=400)["error"]["code"] == code


def test_the_next_dates_can_be_seen_before_saving(anna):
    preview = anna.post("/delayed/preview", {"send_at": "31.03 9:00", "repeat": "FREQ=MONTHLY"})
    assert [time[5:10] for time in preview["upcoming"]] == [
        "03-31",
        "05-31",
        "07-31",
        "08-31",
        "10-31",
    ]
    assert anna.get("/delayed") == {"delayed": []}


@pytest.mark.parametrize("repeat", [None, "FREQ=DAILY;COUNT=3"])
def test_saving_unchanged_keeps_the_instant_also_from_another_zone(anna, chat, repeat):
    entry = schedule(anna, chat, send_at="2027-10-31T02:30:15.250+01:00", repeat=repeat)
    anna.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    same = {name: entry[name] for name in ("text", "send_at", "repeat")}
    assert anna.patch(f"/delayed/{entry['id']}", same) == entry | {"version": 2}


def test_moving_a_series_does_not_start_its_count_again(anna, chat):
    path = f"/delayed/{schedule(anna, chat, send_at='9:00', repeat='FREQ=DAILY;COUNT=3')['id']}"
    anna.post(f"{path}/send")
    assert len(anna.patch(path, {"send_at": "2027-05-01T10:00"})["upcoming"]) == 2


def test_a_rule_can_be_added_and_taken_away(anna, chat):
    path = f"/delayed/{schedule(anna, chat, send_at='9:00')['id']}"
    assert len(anna.patch(path, {"repeat": "FREQ=YEARLY"})["upcoming"]) == 5
    assert anna.patch(path, {"text": "x"})["repeat"] == "FREQ=YEARLY"
    assert anna.patch(path, {"repeat": None})["upcoming"] == []


def test_a_typed_series_is_previewed_with_its_rule_and_made(anna, chat):
    phrase = "last friday of the month at 17 New York"
    preview = anna.post("/delayed/preview", {"send_at": phrase})
    assert preview["repeat"] == "FREQ=MONTHLY;BYDAY=-1FR"
    assert preview["repeat_text"] == "Every month on the last Friday"
    assert preview["upcoming"][0] == iso(ms("2027-04-30T17:00-04:00"))
    assert preview.items() <= schedule(anna, chat, send_at=phrase).items()


def test_a_typed_series_replaces_the_stored_rule_but_not_one_given_beside_it(anna, chat):
    path = f"/delayed/{schedule(anna, chat, send_at='every day at 9')['id']}"
    assert anna.patch(path, {"send_at": "every monday"})["repeat"] == "FREQ=WEEKLY;BYDAY=MO"
    refusal = schedule(anna, chat, send_at="every monday", repeat="FREQ=DAILY", status=400)
    assert refusal["error"]["code"] == "bad_repeat"


def test_moving_a_selection_does_not_drop_the_word_every(anna, chat):
    move = {"action": "move", "ids": [schedule(anna, chat, send_at="9:00")["id"]]}
    refusal = anna.post("/delayed/batch", move | {"send_at": "every day at 10"}, status=400)
    assert "not to a series" in refusal["error"]["message"]
