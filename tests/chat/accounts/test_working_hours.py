from datetime import UTC, datetime, timedelta

import pytest

from chat.storage.clock import iso, to_ms
from tests.hours import days_off, off_work
from tests.people import direct_of

OFFICE = {"days": [1, 2, 3, 4, 5], "start": "09:00", "end": "18:00"}


def test_hours_are_kept_until_they_are_changed_or_removed(anna):
    assert anna.get("/me/settings")["hours"] is None
    assert anna.patch("/me/settings", {"hours": OFFICE})["hours"] == OFFICE
    assert anna.patch("/me/settings", {"theme": "dark"})["hours"] == OFFICE
    anna.patch("/me/settings", {"hours": {"days": [7, 1, 7], "start": "9:30", "end": "24:00"}})
    assert anna.get("/me/settings")["hours"] == {"days": [1, 7], "start": "09:30", "end": "00:00"}
    assert anna.patch("/me/settings", {"hours": None})["hours"] is None


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"hours": OFFICE | {"days": []}}, "days"),
        ({"hours": OFFICE | {"days": [0]}}, "days"),
        ({"hours": OFFICE | {"days": [8]}}, "days"),
        ({"hours": OFFICE | {"days": [True]}}, "days"),
        ({"hours": OFFICE | {"start": "25:00"}}, "start"),
        ({"hours": OFFICE | {"start": "09:00+03:00"}}, "start"),
        ({"hours": OFFICE | {"end": "18:60"}}, "end"),
        ({"hours": {"days": [1]}}, "start"),
        ({"days_off": [{"first": "2027-02-30", "last": "2027-03-01"}]}, "first"),
        ({"days_off": [{"first": "2027-02-03", "last": "2027-02-01"}]}, "before they begin"),
        ({"days_off": [{"first": "2027-02-03", "last": "9999-12-31"}]}, "five years"),
        ({"days_off": [{"first": "2027-02-03", "last": "2027-02-03"}] * 101}, "at most 100"),
    ],
)
def test_what_is_wrong_is_named_and_nothing_changes(anna, change, named):
    before = anna.patch("/me/settings", {"hours": OFFICE})
    assert named in anna.patch("/me/settings", change, 400)["error"]["message"]
    assert anna.get("/me/settings") == before


def test_the_other_person_sees_when_they_are_back(anna, boris):
    chat = direct_of(anna, boris)

    def reach():
        shown = anna.get(f"/chats/{chat}")["peer"]["reach"]
        assert shown == anna.get(f"/users/{boris.id}/profile")["reach"]
        return shown["away"], shown["back_at"]

    assert reach() == (None, None)
    start = off_work(boris)
    assert reach() == ("outside_hours", iso(to_ms(start)))
    off = days_off(datetime.now(UTC), start + timedelta(days=2))
    assert boris.patch("/me/settings", {"days_off": [off]})["days_off"] == [off]
    assert reach() == ("day_off", iso(to_ms(start + timedelta(days=3))))
