"""Cancel or edit in the very moment of delivery: one wins, and the caller is told which."""

import pytest

from chat.storage.clock import now_ms
from delayed import actions
from delayed.store import sending
from tests.delayed.schedule import deliver, listed, plant, run_once, texts_in

CHANGES = [("DELETE", "", None), ("PATCH", "", {"text": "edited"}), ("POST", "/send", None)]


@pytest.fixture
def between_read_and_write(monkeypatch):
    def interrupt_with(interruption):
        def own_entry(*args):
            monkeypatch.undo()
            entry = actions.own_entry(*args)
            interruption()
            return entry

        monkeypatch.setattr(actions, "own_entry", own_entry)

    return interrupt_with


@pytest.mark.parametrize("repeat", [None, "FREQ=DAILY"])
@pytest.mark.parametrize(("method", "step", "body"), CHANGES)
def test_delivery_wins(anna, chat, between_read_and_write, method, step, body, repeat):
    entry = plant(anna, chat, repeat=repeat)
    between_read_and_write(deliver)
    assert (
        anna.call(method, f"/delayed/{entry.id}{step}", body, 409)["error"]["code"]
        == "already_sent"
    )
    assert texts_in(chat) == ["due"]


@pytest.mark.parametrize(
    ("change", "posted"), list(zip(CHANGES, [[], ["edited"], ["due"]], strict=True))
)
def test_the_caller_wins(anna, chat, change, posted):
    read_by_delivery = plant(anna, chat)
    method, step, body = change
    anna.call(method, f"/delayed/{read_by_delivery.id}{step}", body)
    assert sending.send([read_by_delivery], now_ms()).total == 0
    deliver()
    assert texts_in(chat) == posted


def test_of_two_edits_one_is_told_that_it_lost(anna, chat, between_read_and_write):
    entry = plant(anna, chat)
    between_read_and_write(lambda: actions.edit(anna.actor, entry.id, text="first"))
    assert anna.patch(f"/delayed/{entry.id}", {"text": "second"}, 409)["error"]["code"] == "changed"
    assert listed(anna)[0]["text"] == "first"


def test_the_archive_also_knows_that_it_was_sent(anna, boris, chat):
    entry = plant(anna, chat)
    assert run_once().archived == 1
    assert anna.delete(f"/delayed/{entry.id}", 409)["error"]["code"] == "already_sent"
    boris.delete(f"/delayed/{entry.id}", 404)


def test_a_version_keeps_a_late_skip_from_hitting_the_next_occurrence(anna, chat):
    entry = plant(anna, chat, repeat="FREQ=DAILY")
    deliver()
    before = listed(anna)
    anna.post(f"/delayed/{entry.id}/skip?version={entry.version}", status=409)
    assert listed(anna) == before


@pytest.mark.parametrize("entry_id", ["1", "*", "0" * 22 + "-5", "0" * 22 + "-" + "9" * 30, "é"])
def test_an_unknown_id_is_not_found(anna, entry_id):
    assert anna.delete(f"/delayed/{entry_id}", 404)["error"]["code"] == "unknown_delayed"
