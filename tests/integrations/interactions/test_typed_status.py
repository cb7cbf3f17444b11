from datetime import UTC, datetime

import pytest

from tests.integrations.interactions.test_commands import run


@pytest.mark.parametrize(
    ("typed", "shown", "minutes", "quiet"),
    [
        ("Out for lunch", ("", "Out for lunch"), None, False),
        ("Away until further notice", ("", "Away until further notice"), None, False),
        ("Waiting for 3 reviews", ("", "Waiting for 3 reviews"), None, False),
        (":pizza: Out for lunch for 30 min", ("🍕", "Out for lunch"), 30, False),
        ("quiet for an hour", ("", ""), 60, True),
        ("тихо 👩‍💻 Работаю на 2 часа", ("👩‍💻", "Работаю"), 120, True),
        ("Quietly working", ("", "Quietly working"), None, False),
    ],
)
def test_what_is_typed(anna, room, typed, shown, minutes, quiet):
    run(anna, room, f"/status {typed}")
    status = anna.get("/me/status")
    assert ((status["emoji"], status["text"]), status["quiet"]) == (shown, quiet)
    if minutes:
        left = datetime.fromisoformat(status["until"]) - datetime.now(UTC)
        assert minutes - 10 < left.total_seconds() / 60 <= minutes
    else:
        assert status["until"] is None


@pytest.mark.parametrize("typed", ["Lunch, until 14:00", "Lunch до 14:00", "Lunch till 2pm"])
def test_an_end_is_in_ones_own_zone_and_is_repeated(anna, room, typed):
    anna.patch("/me/settings", {"time_zone": "Asia/Tokyo"})
    note = run(anna, room, f"/status {typed}")["note"]
    assert note.startswith("Your status is “Lunch”. It ends: ") and note.endswith("14:00.")
    assert anna.get("/me/status")["until"][11:16] == "05:00"


def test_a_mistake_leaves_the_status_and_clear_removes_it(anna, room):
    run(anna, room, "/status Here")
    for typed in "/status", "/status Lunch until 25:00":
        run(anna, room, typed, 400)
    assert anna.get("/me/status")["text"] == "Here"
    run(anna, room, "/status clear")
    assert anna.get("/me/status")["text"] == ""
