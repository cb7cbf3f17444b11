import pytest

from chat.rooms.actions import saved_chat
from chat.rooms.membership import enrol
from tests.people import channel_of, direct_of
from tests.retention.chats import as_json, choose, fill, kept, notices, person, prune, retention
from tests.retention.strategies import DAY, age, count


def test_the_rule_comes_with_its_reason():
    anna, boris = person(age(DAY), "anna"), person(count(500))

    shown = retention(boris, direct_of(anna, boris))

    assert (shown["type"], shown["value"], shown["would_remove"]) == ("count", 500, 0)
    assert shown["summary"] == "keeps the last 500 messages"
    assert shown["reason"] == "your setting and anna's differ in type"


@pytest.mark.parametrize(
    ("method", "path", "for_a_member"),
    [
        ("GET", "", 200),
        ("PUT", "/override", 200),
        ("PUT", "/rule", 403),
        ("POST", "/preview", 403),
        ("POST", "/confirm", 403),
    ],
)
def test_who_may_call(method, path, for_a_member):
    member = person()
    url = f"/chats/{channel_of(person(), member, private=True)}/retention{path}"
    body = {"history": None, "scope": "rule"}

    member.call(method, url, body, status=for_a_member)
    person().call(method, url, body, status=404)


@pytest.mark.parametrize("value", [0, -1, 10**18, 1.5, "ten", None])
def test_a_bad_value_is_named(value):
    anna = person()
    body = {"history": {"type": "count", "value": value}}

    error = anna.put(f"/chats/{channel_of(anna)}/retention/override", body, status=400)["error"]

    assert "value" in error["message"]


def test_an_override_stands_for_the_setting_in_one_chat_until_it_is_cleared():
    anna, boris = person(count(2)), person(count(3))
    special, usual = fill(direct_of(anna, boris), 9), fill(channel_of(anna, boris), 9)

    shown = anna.put(f"/chats/{special}/retention/override", as_json(count(6)))
    prune()

    assert shown["override"] == {"type": "count", "value": 6, "label": "6 messages"}
    assert (kept(anna, special), kept(anna, usual)) == (6, 3)
    assert anna.put(f"/chats/{special}/retention/override", as_json(None))["value"] == 3


def test_an_override_ends_with_the_membership():
    anna, boris = person(count(2)), person(count(3))
    chat = channel_of(anna, boris)
    boris.put(f"/chats/{chat}/retention/override", as_json(count(6)))

    boris.delete(f"/chats/{chat}/members/{boris.username}")
    enrol(chat, [boris.id])

    assert retention(boris, chat)["value"] == 3
    anna.put(f"/chats/{chat}/retention/override", as_json(count(6)))
    anna.delete(f"/chats/{chat}")


def test_saved_messages_are_kept_unless_their_owner_says_otherwise():
    anna = person(count(2))
    chat = fill(saved_chat(anna.id).pk, 1100)
    assert (prune()["removed"], retention(anna, chat)["type"]) == (0, "all")

    anna.put(f"/chats/{chat}/retention/override", as_json(count(5)))
    prune()

    assert kept(anna, chat) == 5


def test_an_owner_sets_the_channels_rule_and_confirms_the_change_that_they_saw():
    anna = person()
    chat = fill(channel_of(anna, person(count(5000))), 20)
    path = f"/chats/{chat}/retention"
    seen = anna.put(f"{path}/rule", as_json(count(10)))["pending"]
    latest = anna.put(f"{path}/rule", as_json(count(4)))["pending"]

    anna.post(f"{path}/confirm", {"effective_at": seen["effective_at"]}, status=409)
    shown = anna.post(f"{path}/confirm", {"effective_at": latest["effective_at"]})

    assert (shown["value"], shown["reason_code"], shown["pending"]) == (4, "channel_rule", None)
    assert prune()["removed"] == shown["would_remove"] == 16
    assert anna.post(f"{path}/confirm", {}, status=409)["error"]["code"] == "nothing_pending"


def test_the_top_of_history_names_the_rule_that_removed_its_start():
    anna = person(count(3))
    chat = fill(channel_of(anna), 9)
    assert retention(anna, chat)["removed_under"] is None
    prune()

    choose(anna, count(4))
    choose(anna, count(5))
    assert retention(anna, chat)["removed_under"]["value"] == 3

    fill(chat, 9)
    prune()
    assert retention(anna, chat)["removed_under"]["value"] == 5


def test_the_preview_of_a_setting_changes_nothing_and_equals_the_run():
    anna, boris = person(), person(count(4))
    direct, channel = fill(direct_of(anna, boris), 20), fill(channel_of(anna, boris), 30)
    untouched = fill(direct_of(anna, person()), 20)

    preview = anna.post("/me/settings/preview", as_json(count(6)))

    rows = [
        (c["id"], c["changes"], c["would_remove"], bool(c["effective_at"]))
        for c in preview["chats"]
    ]
    assert rows == [
        (channel, True, 24, True),
        (direct, True, 14, False),
        (untouched, False, 0, False),
    ]
    assert notices(anna, direct) == []
    choose(anna, count(6))
    assert prune("--now")["removed"] == preview["would_remove"] == 38


@pytest.mark.parametrize("scope", ["override", "rule"])
@pytest.mark.parametrize("keep", [count(2), age(DAY), age(10 * DAY)])
def test_the_preview_in_a_chat_equals_the_warning(scope, keep):
    anna = person()
    chat = fill(channel_of(anna), ages=[20 * DAY, 5 * DAY, 0])

    preview = anna.post(f"/chats/{chat}/retention/preview", {"scope": scope, **as_json(keep)})
    saved = anna.put(f"/chats/{chat}/retention/{scope}", as_json(keep))

    assert preview["would_remove"] == saved["pending"]["would_remove"] > 0


def test_only_an_administrator_sets_the_sites_limits_and_chats_are_warned(days_pass):
    anna, admin = person(count(2)), person(is_staff=True)
    chat = fill(direct_of(anna, person(count(9))), ages=[40 * DAY] * 5 + [0])
    anna.get("/site/retention", status=403)
    anna.patch("/site/retention", {"hold": True}, status=403)
    admin.patch("/site/retention", {"floor_days": 9, "ceiling_days": 3}, status=400)

    admin.patch("/site/retention", {"ceiling_days": 30, "floor_count": 3})

    assert admin.get("/site/retention")["ceiling_days"] == 30
    assert retention(anna, chat)["pending"]["summary"] == (
        "keeps the last 9 messages, for at most 30 days, but always at least 3 messages"
    )
    assert prune()["removed"] == 0
    days_pass(8)
    assert (prune()["removed"], kept(anna, chat)) == (3, 3)


def test_loosening_a_disappearing_chat_is_not_said_to_remove_what_has_expired():
    anna = person(age(DAY))
    chat = fill(direct_of(anna, person(age(DAY))), ages=[2 * DAY] * 33 + [0])

    preview = anna.post(f"/chats/{chat}/retention/preview", as_json(age(30 * DAY)))

    assert (preview["messages"], preview["would_remove"], preview["at_stake"]) == (1, 0, 0)
    assert retention(anna, chat)["expired"] == 33


def test_loosening_costs_nothing_even_where_messages_are_due():
    anna = person(count(5))
    chat = fill(channel_of(anna), 30)

    preview = anna.post(f"/chats/{chat}/retention/preview", as_json(count(20)))

    assert (preview["would_remove"], preview["at_stake"]) == (10, 0)


def test_saved_messages_know_the_sites_ceiling():
    anna = person()
    chat = saved_chat(anna.id).pk
    assert retention(anna, chat)["without_override"]["type"] == "all"

    person(is_staff=True).patch("/site/retention", {"ceiling_days": 30})

    assert retention(anna, chat)["without_override"]["summary"] == "keeps messages for 30 days"


def test_an_outgoing_rule_says_that_the_coming_one_keeps_messages_too():
    anna = person(age(DAY))
    chat = fill(channel_of(anna), 3)

    choose(anna, count(2))

    shown = retention(anna, chat)
    assert shown["summary"] == "keeps messages for 1 day, and whatever the coming rule keeps"
    assert shown["reason"] == "the grace period of its new rule is not over"
