import json

import pytest
from django.core.management import CommandError

from chat.demo import channels
from chat.history.read import page
from chat.history.span import span
from chat.models import User, UserSettings
from chat.storage.clock import now_ms
from tests.retention.chats import prune, run, stored


def create(*args):
    return json.loads(run("create_test_users", "--json", *args))


def test_a_prune_straight_afterwards_has_both_kinds_of_work_and_leaves_what_the_rule_says():
    made = create("--channels", 3, "--seed", 1)
    mixed, by_age, by_count = made["channels"]
    for channel in made["channels"]:
        assert 1000 <= channel["messages"] == stored(channel["id"]) <= 10_000
    assert made["users"] == User.objects.count()
    assert User.objects.get(username=mixed["members"][0]).check_password(made["password"])

    def largest_setting(channel):
        rows = UserSettings.objects.filter(user__username__in=channel["members"])
        return max(rows.values_list("history_value", flat=True))

    result = prune()

    assert result["waiting"] == []
    assert [chat["type"] for chat in result["pruned"]] == ["count", "age", "count"]
    assert stored(mixed["id"]) == 1000
    assert stored(by_count["id"]) == largest_setting(by_count)
    oldest = page(by_age["id"], after=0, limit=1).entries[0]
    assert oldest.seq == span(by_age["id"]).first_stored
    assert 0 <= oldest.record.time - (now_ms() - largest_setting(by_age) * 1000) < 5 * 86_400_000


def test_a_seed_repeats_it_and_a_second_run_adds_to_the_first(monkeypatch):
    monkeypatch.setattr(channels, "MESSAGES", (20, 90))

    first, second = create("--seed", 7), create("--seed", 7)

    assert [c["messages"] for c in first["channels"]] == [c["messages"] for c in second["channels"]]
    assert second["channels"][0]["members"][0] == first["channels"][0]["members"][0] + "2"
    assert User.objects.count() == 2 * first["users"]
    assert first["password"] != second["password"]


def test_it_says_how_to_log_in(monkeypatch):
    monkeypatch.setattr(channels, "MESSAGES", (5, 5))

    text = run("create_test_users", "--channels", 1)

    assert f"Log in as {User.objects.earliest('pk').username}" in text


def test_a_number_of_channels_that_makes_no_sense_is_refused():
    with pytest.raises(CommandError, match="--channels must be from 1"):
        create("--channels", 0)
