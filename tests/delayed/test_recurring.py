from chat.storage.clock import iso
from tests.delayed.schedule import DAY, HOUR, deliver, listed, plant, schedule, texts_in


def test_after_three_days_down_one_message_catches_up_and_the_series_goes_on(anna, chat):
    entry = plant(anna, chat, ahead=-3 * DAY - HOUR, repeat="FREQ=DAILY")
    assert (deliver().delivered, texts_in(chat)) == (1, ["due"])
    assert listed(anna)[0]["upcoming"] == [iso(entry.due_ms + days * DAY) for days in range(4, 9)]


def test_a_series_ends_with_its_last_occurrence(anna, chat):
    entry = plant(anna, chat, repeat="FREQ=DAILY;COUNT=2")
    deliver()
    anna.post(f"/delayed/{entry.id}/send")
    assert (texts_in(chat), listed(anna)) == (["due", "due"], [])


def test_nothing_is_sent_during_a_pause_or_made_up_for_after_it(anna, chat):
    entry = plant(anna, chat, repeat="FREQ=DAILY")
    assert anna.post(f"/delayed/{entry.id}/pause")["status"] == "paused"
    assert deliver().delivered == 0
    resumed = anna.post(f"/delayed/{entry.id}/resume")
    assert (resumed["status"], resumed["send_at"]) == ("pending", iso(entry.due_ms + DAY))
    assert deliver().delivered == 0


def test_a_short_pause_loses_no_occurrence(anna, chat):
    entry = schedule(anna, chat, repeat="FREQ=DAILY")
    anna.post(f"/delayed/{entry['id']}/pause")
    assert anna.post(f"/delayed/{entry['id']}/resume")["upcoming"] == entry["upcoming"]


def test_skip_drops_one_occurrence_but_not_the_last(anna, chat):
    entry = schedule(anna, chat, repeat="FREQ=WEEKLY;COUNT=2")
    path = f"/delayed/{entry['id']}/skip"
    assert anna.post(path)["upcoming"] == entry["upcoming"][1:]
    assert anna.post(path, status=400)["error"]["code"] == "series_ended"
    assert texts_in(chat) == []


def test_a_single_message_cannot_be_paused(anna, chat):
    path = f"/delayed/{schedule(anna, chat)['id']}/pause"
    assert anna.post(path, status=400)["error"]["code"] == "not_recurring"
