import pytest

from chat.models import UserSettings
from tests.chat.accounts.conftest import logged_in
from tests.people import direct_of


def test_a_change_touches_only_what_it_names(anna):
    history = {"type": "age", "value": 100 * 365 * 86400}
    anna.patch("/me/settings", {"history": history})
    changed = anna.patch("/me/settings", {"time_zone": " america/new york"})
    assert (changed["history"], changed["time_zone"]) == (history, "America/New_York")
    anna.patch("/me/settings", {"history": None})
    assert anna.get("/me/settings") == changed | {"history": None}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"time_zone": "../etc/passwd"}, "not a time zone"),
        ({"time_zone": "Factory"}, "not a time zone"),
        ({"time_zone": "localtime"}, "not a time zone"),
        ({"history": {"type": "count", "value": 0}}, "history.value"),
        ({"history": {"type": "count", "value": True}}, "history.value"),
        ({"history": {"type": "size", "value": 1}}, "history.type"),
        ({"language": "tlh"}, "language"),
    ],
)
def test_a_bad_value_is_named(anna, change, cause):
    assert cause in anna.patch("/me/settings", change, 400)["error"]["message"]


@pytest.mark.parametrize("zone", ["Factory", "localtime", "Atlantis/Sunk"])
def test_a_stored_zone_that_is_none_breaks_nothing(anna, boris, zone):
    UserSettings.objects.create(user=anna.user, time_zone=zone)
    direct = direct_of(anna, boris)
    assert boris.get(f"/chats/{direct}")["peer"]["time_zone"] == ""
    boris.get(f"/delayed/presets?chat_id={direct}")
    assert logged_in(anna).get("/settings").status_code == 200
    assert anna.patch("/me/settings", {"theme": "dark"})["time_zone"] == ""
