import pytest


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
        ({"history": {"type": "count", "value": 0}}, "history.value"),
        ({"history": {"type": "count", "value": True}}, "history.value"),
        ({"history": {"type": "size", "value": 1}}, "history.type"),
        ({"language": "tlh"}, "language"),
    ],
)
def test_a_bad_value_is_named(anna, change, cause):
    assert cause in anna.patch("/me/settings", change, 400)["error"]["message"]
