import pytest
from hypothesis import given
from hypothesis import strategies as st

from retention.rule import Bounds, Choices, Keep, Limits, Reason, Site, decide
from tests.properties import seeded
from tests.retention import strategies
from tests.retention.strategies import DAY, age, count, removed_by

SITE = Site(default_count=1000)


@pytest.mark.parametrize(
    ("kind", "members", "keep", "reason"),
    [
        ("direct", [count(50), count(200)], count(200), "largest"),
        ("direct", [age(DAY), age(30 * DAY)], age(30 * DAY), "largest"),
        ("direct", [count(50), age(30 * DAY)], count(50), "mixed_types"),
        ("direct", [count(50), None], count(1000), "default"),
        ("direct", [count(5000), None], count(5000), "largest"),
        ("direct", [age(30 * DAY), None], count(1000), "mixed_types"),
        ("direct", [None, None], count(1000), "default"),
        ("channel", [count(5), count(70), count(20)], count(70), "largest"),
        ("channel", [age(5), age(70), age(20)], age(70), "largest"),
        ("channel", [count(5), count(70), None], count(1000), "default"),
        ("channel", [count(50), age(30 * DAY)], count(1000), "mixed_types"),
        ("channel", [count(5000), age(30 * DAY), None], count(5000), "mixed_types"),
        ("channel", [age(3650 * DAY), None], count(1000), "mixed_types"),
        ("channel", [], count(1000), "default"),
        ("group", [count(50), age(DAY), count(60)], count(1000), "mixed_types"),
        ("saved", [None], None, "saved"),
        ("saved", [count(3)], count(3), "saved"),
    ],
)
def test_members_settings(kind, members, keep, reason):
    assert decide(Choices(kind, members), SITE)[:2] == (keep, reason)


@pytest.mark.parametrize(
    ("own_rule", "limits", "bounds", "reason"),
    [
        (count(20), Limits(), Bounds(20), "channel_rule"),
        (count(20), Limits(floor_count=50), Bounds(50), "floor"),
        (count(20), Limits(ceiling_count=10), Bounds(10), "ceiling"),
        (age(20), Limits(floor_age=50), Bounds(age=50), "floor"),
        (age(20), Limits(ceiling_age=10), Bounds(age=10), "ceiling"),
        (count(20), Limits(floor_age=50), Bounds(20, min_age=50), "channel_rule"),
        (count(20), Limits(ceiling_age=50), Bounds(20, 50), "channel_rule"),
        (age(20), Limits(floor_count=5), Bounds(age=20, min_count=5), "channel_rule"),
    ],
)
def test_the_sites_limits_beat_a_channels_rule_which_beats_its_members(
    own_rule, limits, bounds, reason
):
    rule = decide(Choices("channel", [count(7)], own_rule), Site(1000, limits))

    assert (rule.bounds, rule.reason) == (bounds, reason)


def test_the_ceiling_reaches_saved_messages():
    rule = decide(Choices("saved", [None]), Site(1000, Limits(ceiling_age=DAY)))

    assert rule[:2] == (Keep("age", DAY), "ceiling")


@pytest.mark.parametrize(("site_held", "hold"), [(True, None), (False, Reason.OWNER_HOLD)])
def test_a_hold_beats_everything(site_held, hold):
    site = Site(1000, Limits(ceiling_count=1, ceiling_age=1), site_held)

    rule = decide(Choices("channel", [count(1)], count(1), hold), site)

    assert rule.held
    assert rule.bounds == Bounds()


@seeded
@given(strategies.choices, strategies.sites, st.data())
def test_the_order_of_members_never_matters(chat, site, data):
    shuffled = data.draw(st.permutations(chat.members))

    assert decide(chat._replace(members=shuffled), site) == decide(chat, site)


@seeded
@given(strategies.rules, strategies.rules, strategies.ages)
def test_a_rule_that_is_not_stricter_removes_nothing_more(old, new, ages):
    if not new.bounds.stricter_than(old.bounds):
        assert removed_by(new.bounds, ages) <= removed_by(old.bounds, ages)


@seeded
@given(strategies.rules, strategies.ages)
def test_reads_hide_only_what_a_prune_would_remove(rule, ages):
    hidden = removed_by(Bounds(age=rule.bounds.max_age), ages)

    assert hidden <= removed_by(rule.bounds, ages)
