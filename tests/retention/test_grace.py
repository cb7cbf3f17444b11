import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from retention.grace import ChatRules, decode, encode, is_news
from retention.rule import Choices, Limits, Reason, Rule, Site, decide
from tests.properties import seeded
from tests.retention import strategies
from tests.retention.strategies import DAY, age, count, removed_by

HELD = Rule(None, Reason.OWNER_HOLD)


def rule(keep, **limits):
    return Rule(keep, Reason.LARGEST, Limits(**limits))


@pytest.mark.parametrize(
    ("old", "wanted", "own_choice", "waits"),
    [
        (rule(count(50)), rule(count(10)), False, True),
        (rule(count(50)), rule(count(90)), False, False),
        (rule(age(3650 * DAY)), rule(count(1000)), False, True),
        (rule(count(10)), rule(age(3650 * DAY)), False, True),
        (rule(count(10)), HELD, False, False),
        (HELD, rule(count(10)), False, True),
        (rule(count(50)), rule(count(10)), True, False),
        (HELD, rule(count(10)), True, True),
        (rule(count(50)), rule(count(50), ceiling_age=DAY), True, True),
        (rule(count(50), floor_age=DAY), rule(count(50)), True, True),
    ],
)
def test_what_waits(old, wanted, own_choice, waits):
    new = ChatRules(old).toward(wanted, 700, own_choice=own_choice)

    assert new == (ChatRules(old, wanted, 700) if waits else ChatRules(wanted))


@pytest.mark.parametrize(("value", "due"), [(5, 900), (10, 700), (20, 700)])
def test_only_a_still_stricter_rule_starts_the_wait_again(value, due):
    waiting = ChatRules(rule(count(50)), rule(count(10)), 700)

    new = waiting.toward(rule(count(value)), 900)

    assert new == ChatRules(rule(count(50)), rule(count(value)), due)


def test_the_waiting_rule_takes_over_on_time():
    waiting = ChatRules(rule(count(50)), rule(count(10)), 700)

    assert waiting.at(699) == waiting
    assert waiting.at(700) == ChatRules(rule(count(10)))


def test_messages_disappear_only_while_both_rules_agree():
    assert ChatRules(rule(age(60)), rule(age(5)), 700).max_age == 60
    assert ChatRules(rule(age(60)), rule(count(5)), 700).max_age is None


def test_a_new_reason_alone_is_no_news():
    assert not is_news(rule(count(1000)), Rule(count(1000), Reason.DEFAULT))
    assert is_news(Rule(None, Reason.SAVED), HELD)


@seeded
@given(st.lists(st.lists(strategies.keeps, max_size=4), min_size=2, max_size=6), strategies.ages)
def test_no_join_or_leave_removes_a_message_before_the_grace_period_ends(memberships, ages):
    first, *later = (decide(Choices("channel", members), Site(10)) for members in memberships)
    rules = ChatRules(first)

    for now, wanted in enumerate(later):
        rules = rules.at(now).toward(wanted, now + 100)

        removed = min(removed_by(bounds, ages) for bounds in rules.bounds)
        assert removed <= removed_by(first.bounds, ages)
    assert rules.at(200) == ChatRules(later[-1])


def by_hand(keep, **limits):
    return rule(keep, **limits)._replace(hourly=False)


@pytest.mark.parametrize(
    ("old", "waits"),
    [
        (by_hand(count(50)), True),
        (by_hand(count(50), ceiling_age=DAY), True),
        (by_hand(age(DAY), floor_count=5), True),
        (by_hand(age(DAY)), False),
        (by_hand(None), False),
    ],
)
def test_hourly_pruning_waits_wherever_it_would_remove_what_is_still_in_sight(old, waits):
    wanted = old._replace(hourly=True)

    new = ChatRules(old).toward(wanted, 700, own_choice=True)

    assert new == (ChatRules(old, wanted, 700) if waits else ChatRules(wanted))
    assert is_news(old, wanted) == waits


@pytest.mark.parametrize(("value", "due"), [(5, 900), (90, 700)])
def test_an_own_choice_applies_at_once_while_hourly_pruning_goes_on_waiting(value, due):
    waiting = ChatRules(by_hand(count(50)), rule(count(50)), 700)

    new = waiting.toward(rule(count(value)), 900, own_choice=True)

    assert new == ChatRules(by_hand(count(value)), rule(count(value)), due)


def test_an_own_choice_does_not_end_the_wait_of_somebody_elses():
    waiting = ChatRules(rule(count(50)), rule(count(10)), 700)

    assert waiting.toward(rule(count(11)), 900, own_choice=True).current == rule(count(50))


@pytest.mark.parametrize("hourly", [True, False])
def test_the_stored_formats_stay_readable(hourly):
    current, coming = [["age", 60], "largest", [None] * 4], [["count", 5], "ceiling", [1, 2, 5, 9]]
    first = msgspec.msgpack.encode([1, [current, coming, 700]])
    second = msgspec.msgpack.encode([2, [[*current, hourly], [*coming, hourly], 700]])
    rules = ChatRules(
        Rule(age(60), Reason.LARGEST, hourly=hourly),
        Rule(count(5), Reason.CEILING, Limits(1, 2, 5, 9), hourly),
        700,
    )

    assert decode(first, hourly_in_format_1=hourly) == decode(second) == rules
    assert encode(rules) == second
