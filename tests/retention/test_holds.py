import pytest

from chat.rooms.actions import saved_chat
from retention import holds
from tests.people import channel_of, direct_of
from tests.retention.chats import fill, notices, person, prune, retention, stored
from tests.retention.strategies import DAY, age, count


@pytest.fixture
def owner():
    return person(count(2))


@pytest.fixture
def admin():
    return person(is_staff=True)


def hold_of(chat):
    return f"/chats/{chat}/retention/hold"


def test_a_hold_stops_pruning_and_deleting_and_its_lifting_waits(owner, days_pass):
    chat = fill(channel_of(owner), 9)

    owner.put(hold_of(chat))
    assert prune("--now")["removed"] == 0
    assert owner.delete(f"/chats/{chat}", status=409)["error"]["code"] == "on_hold"

    assert owner.delete(hold_of(chat)) == {"held": False}
    held, lifted = notices(owner, chat)
    assert held["text"] == "This chat now keeps everything: its owner has put it on hold."
    assert lifted["text"].startswith("The hold has been lifted. From ")
    assert prune()["removed"] == 0
    days_pass(8)
    assert prune()["removed"] == lifted["params"]["would_remove"] == 7
    owner.delete(f"/chats/{chat}")


def test_who_may_hold(owner, admin):
    member, outsider = person(), person()
    chat = channel_of(owner, member, private=True)

    member.put(hold_of(chat), status=403)
    outsider.put(hold_of(chat), status=404)
    owner.put(hold_of(direct_of(owner, member)), status=403)
    admin.put(hold_of(chat + 99), status=404)
    owner.delete(hold_of(chat), status=409)
    owner.put(hold_of(chat))
    member.delete(hold_of(chat), status=403)
    outsider.delete(hold_of(chat), status=404)


def test_an_administrators_hold_is_not_the_owners_to_lift_or_replace(owner, admin):
    chat = channel_of(owner, private=True)
    admin.put(hold_of(chat))

    owner.put(hold_of(chat))
    holds.hold_imported(chat)

    assert "administrator" in owner.delete(hold_of(chat), status=403)["error"]["message"]
    assert admin.delete(hold_of(chat)) == {"held": False}


def test_an_imported_direct_chat_takes_both_people_to_lift_and_to_confirm(owner):
    boris = person(count(2))
    chat = direct_of(owner, boris)
    holds.hold_imported(chat)
    fill(chat, 9)
    assert notices(owner, chat) == []

    assert owner.delete(hold_of(chat)) == owner.delete(hold_of(chat)) == {"held": True}
    assert retention(boris, chat)["agreed_by"] == owner.id
    assert boris.delete(hold_of(chat)) == {"held": False}

    assert boris.post(f"/chats/{chat}/retention/confirm", {})["pending"]
    assert prune()["removed"] == 0
    assert not owner.post(f"/chats/{chat}/retention/confirm", {})["pending"]
    assert prune()["removed"] == 7


def test_an_owner_lifts_the_hold_on_an_imported_channel_or_saved_messages(owner):
    for chat in (channel_of(owner, person()), saved_chat(owner.id).pk):
        holds.hold_imported(chat)

        assert owner.delete(hold_of(chat)) == {"held": False}


def test_a_hold_on_the_site_covers_every_chat(owner, admin):
    channel, direct = fill(channel_of(owner), 9), fill(direct_of(owner, person(count(2))), 9)

    admin.patch("/site/retention", {"hold": True})
    assert prune("--now")["removed"] == 0
    owner.delete(f"/chats/{channel}", status=409)

    admin.patch("/site/retention", {"hold": False})
    assert [chat["id"] for chat in prune()["waiting"]] == [channel, direct]


def test_a_hold_neither_removes_nor_shows_what_had_expired():
    anna = person(age(DAY))
    chat = fill(channel_of(anna), ages=[3 * DAY, 2 * DAY, 0])

    anna.put(hold_of(chat))

    assert prune()["removed"] == 0
    assert (stored(chat), anna.read(chat)["first_seq"]) == (4, 3)


def test_lifting_is_previewed_and_a_lifted_hold_is_not_called_one(owner):
    chat = fill(channel_of(owner), 9)
    owner.put(hold_of(chat))

    preview = owner.get(f"/chats/{chat}/retention/preview/lift")
    owner.delete(hold_of(chat))

    shown = retention(owner, chat)
    assert preview["at_stake"] == shown["pending"]["would_remove"] == 7
    assert (shown["held"], shown["label"]) == (False, "Keeps everything")
    assert shown["reason"] == "its hold has been lifted, but the grace period is not over"
