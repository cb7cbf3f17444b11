import pytest

from chat.storage.clock import iso, now_ms
from tests.delayed.schedule import DAY, listed, plant, schedule

COUNTED = "FREQ=DAILY;COUNT=4"


@pytest.mark.parametrize(
    ("step", "changes", "status", "times"),
    [
        ("send", {"send_at": "in 3 days"}, "pending", 3),
        ("skip", {"text": "new"}, "pending", 3),
        ("send", {"repeat": "FREQ=WEEKLY;COUNT=2"}, "pending", 2),
        ("pause", {"send_at": "in 3 days"}, "paused", 4),
        ("pause", {"repeat": None}, "pending", 0),
    ],
    ids=str,
)
def test_the_preview_is_what_is_saved(anna, chat, step, changes, status, times):
    path = f"/delayed/{schedule(anna, chat, repeat=COUNTED)['id']}"
    anna.post(f"{path}/{step}")
    if "send_at" in changes:
        changes = {"send_at": iso(now_ms() + 3 * DAY)}
    before = listed(anna)
    preview = anna.post(f"{path}/preview", changes)
    assert listed(anna) == before
    assert (preview["status"], len(preview["upcoming"])) == (status, times)
    assert anna.patch(path, changes) == preview


def test_the_preview_refuses_what_saving_refuses(anna, chat):
    path = f"/delayed/{plant(anna, chat, ahead=-DAY, repeat=COUNTED).id}"
    anna.post(f"{path}/pause")
    previewed = anna.post(f"{path}/preview", {"repeat": None}, 400)["error"]["code"]
    assert previewed == anna.patch(path, {"repeat": None}, 400)["error"]["code"] == "time_in_past"


def test_an_edit_of_a_version_that_has_been_edited_is_a_conflict(anna, chat):
    path = f"/delayed/{schedule(anna, chat)['id']}?version=1"
    anna.patch(path, {"text": "first tab"})
    assert anna.patch(path, {"text": "second tab"}, 409)["error"]["code"] == "changed"
    assert listed(anna)[0]["text"] == "first tab"
