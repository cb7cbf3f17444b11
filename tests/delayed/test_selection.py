from chat.storage.clock import iso, now_ms
from tests.delayed.schedule import DAY, HOUR, listed, schedule, texts_in


def three(anna, chat):
    return [schedule(anna, chat, f"in {hours}", ahead=hours * HOUR)["id"] for hours in (2, 3, 1)]


def test_messages_that_are_sent_together_arrive_in_due_order(anna, chat):
    anna.post("/delayed/batch", {"action": "send", "ids": three(anna, chat)})
    assert texts_in(chat) == ["in 1", "in 2", "in 3"]


def test_one_refusal_does_not_stop_the_rest(anna, boris, chat):
    own, others = three(anna, chat), schedule(boris, chat)["id"]
    results = anna.post("/delayed/batch", {"action": "cancel", "ids": [others, *own, own[0]]})
    assert sorted(results["done"]) == own
    assert [(one["id"], one["code"]) for one in results["refused"]] == [(others, "unknown_delayed")]
    assert (len(listed(anna)), len(listed(boris))) == (0, 1)


def test_several_move_to_one_time(anna, chat):
    selection, send_at = {"action": "move", "ids": three(anna, chat)}, iso(now_ms() + DAY)
    anna.post("/delayed/batch", selection, 400)
    anna.post("/delayed/batch", selection | {"send_at": send_at})
    assert [entry["send_at"] for entry in listed(anna)] == [send_at] * 3


def test_a_selected_series_that_is_sent_twice_goes_once(anna, chat):
    entry = schedule(anna, chat, repeat="FREQ=DAILY")
    seen = {"action": "send", "ids": [entry["id"]], "versions": {entry["id"]: entry["version"]}}
    assert anna.post("/delayed/batch", seen)["done"] == [entry["id"]]
    assert anna.post("/delayed/batch", seen)["refused"][0]["code"] == "already_sent"
    assert texts_in(chat) == ["later"]


def test_the_preview_of_a_move_is_what_is_saved(anna, boris, chat):
    rules = [None, "FREQ=MONTHLY;BYDAY=-1FR", "FREQ=DAILY;COUNT=3"]
    ids = [schedule(anna, chat, repeat=rule)["id"] for rule in rules]
    anna.post(f"/delayed/{ids[2]}/send")
    before, others = listed(anna), schedule(boris, chat)["id"]
    move = {"ids": [*ids, others], "send_at": iso(now_ms() + 3 * DAY)}
    preview = anna.post("/delayed/batch/preview", move)
    assert listed(anna) == before

    assert anna.post("/delayed/batch", move | {"action": "move"})["refused"] == preview["refused"]
    assert {one["id"]: one for one in preview["delayed"]} == {
        one["id"]: one for one in listed(anna)
    }
    assert [one["id"] for one in preview["refused"]] == [others]
