from chat.storage.keys import SHARDS
from delayed import limits
from delayed.store import client_ids
from tests.delayed.schedule import HOUR, deliver, listed, make_due, schedule, texts_in
from tests.people import channel_of


def test_a_repeated_request_gives_the_first_entry(anna, chat, monkeypatch):
    first = schedule(anna, chat, client_id="one")
    monkeypatch.setattr(limits, "MAX_PER_PERSON", 1)
    assert schedule(anna, chat, ahead=-HOUR, client_id="one") == first
    assert listed(anna) == [first]


def test_of_two_requests_at_once_one_adds_the_entry(anna, chat, monkeypatch):
    twins = []

    def twin_comes_first(_author_id):
        monkeypatch.undo()
        twins.append(schedule(anna, chat, client_id="one"))

    monkeypatch.setattr(limits, "require_allowance", twin_comes_first)
    assert [schedule(anna, chat, client_id="one")] == twins == listed(anna)


def test_a_repeat_does_not_bring_back_what_was_sent_or_cancelled(anna, chat):
    sent, cancelled = (schedule(anna, chat, client_id=name) for name in "ab")
    make_due(anna, sent["id"])
    deliver()
    anna.delete(f"/delayed/{cancelled['id']}")
    repeats = [schedule(anna, chat, client_id=name) for name in "ab"]
    assert [(one["id"], one["send_at"], one["status"]) for one in repeats] == [
        (sent["id"], sent["send_at"], "sent"),
        (cancelled["id"], cancelled["send_at"], "cancelled"),
    ]
    assert (listed(anna), texts_in(chat)) == ([], ["later"])


def test_an_id_is_one_authors_in_one_chat_and_a_refusal_does_not_use_it_up(anna, boris, chat):
    neighbour = channel_of(boris, id=chat + SHARDS)
    schedule(anna, neighbour, client_id="one", status=403)
    assert client_ids.entry_of(anna.id, neighbour, "one") is None
    places = [(anna, chat), (boris, chat), (boris, neighbour)]
    assert len({schedule(*place, client_id="one")["id"] for place in places}) == 3
