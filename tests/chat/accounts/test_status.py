from datetime import UTC, datetime, timedelta

import pytest

from chat.models import UserSettings
from chat.storage.clock import iso, now_ms

NONE = {"text": "", "emoji": "", "until": None, "quiet": False}


def seen_by(caller, other):
    return caller.get(f"/users/{other.id}/profile")["reach"]


def test_a_status_shows_until_it_is_cleared(anna, boris):
    status = {"text": "Lunch", "emoji": "🍕", "until": iso(now_ms() + 600_000), "quiet": True}
    assert anna.put("/me/status", status) == status == anna.get("/me/status")
    reach = seen_by(boris, anna)
    assert (reach["status"], reach["away"], reach["back_at"]) == (status, "quiet", status["until"])

    anna.put("/me/status", {"text": " At\nhome ", "emoji": ":house:"})
    reach = seen_by(boris, anna)
    assert (reach["status"], reach["away"]) == (NONE | {"text": "At home", "emoji": "🏠"}, None)
    assert anna.delete("/me/status") == NONE
    assert seen_by(boris, anna)["status"] is None


def test_a_status_ends_by_itself(anna, boris):
    anna.put("/me/status", {"text": "Lunch", "quiet": True})
    UserSettings.objects.update(status_until=datetime.now(UTC) - timedelta(seconds=1))
    assert anna.get("/me/status") == NONE
    assert seen_by(boris, anna)["away"] is None


def test_an_end_without_an_offset_is_in_ones_own_zone(anna):
    anna.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    day = f"{datetime.now(UTC) + timedelta(days=2):%Y-%m-%d}"
    until = anna.put("/me/status", {"text": "Away", "until": f"{day}T14:00"})["until"]
    assert until == f"{day}T05:00:00.000+00:00"


@pytest.mark.parametrize(
    ("status", "code"),
    [
        ({"text": " "}, "text_empty"),
        ({"text": "x" * 101}, "text_too_long"),
        ({"text": "Lunch", "emoji": "<b>"}, "not_an_emoji"),
        ({"text": "Lunch", "until": "2020-01-01T10:00Z"}, "time_in_past"),
        ({"text": "Lunch", "until": "9999-12-31T23:00-12:00"}, "time_too_far"),
        ({"text": "Lunch", "until": "soon"}, "invalid"),
    ],
)
def test_a_refused_status_leaves_the_former(anna, status, code):
    former = anna.put("/me/status", {"text": "Here"})
    assert anna.put("/me/status", status, 400)["error"]["code"] == code
    assert anna.get("/me/status") == former
