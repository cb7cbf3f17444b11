import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from retention.rule import Limits, Reason, Rule, Site, Wishes, decide
from retention.standing import Standing, decode, encode, is_news
from tests.properties import seeded
from tests.retention import strategies
from tests.retention.strategies import DAY, age, count, removed_by

HELD = Rule(None, Reason.OWNER_HOLD)


def rule(keep, **limits):
    return Rule(keep, Reason.LARGEST, Limits(**limits))


@pytest.mark.parametrize(
    ("old", "wanted", "personal", "waits"),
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
def test_what_waits(old, wanted, personal, waits):
    new = Standing(old).toward(wanted, 700, personal=personal)

    assert new == (Standing(old, wanted, 700) if waits else Standing(wanted))


@pytest.mark.parametrize(("value", "due"), [(5, 900), (10, 700), (20, 700)])
def test_only_a_still_stricter_rule_starts_the_wait_again(value, due):
    waiting = Standing(rule(count(50)), rule(count(10)), 700)

    new = waiting.toward(rule(count(value)), 900, personal=False)

    assert new == Standing(rule(count(50)), rule(count(value)), due)


def test_the_waiting_rule_takes_over_on_time():
    waiting = Standing(rule(count(50)), rule(count(10)), 700)

    assert waiting.at(699) == waiting
    assert waiting.at(700) == Standing(rule(count(10)))


def test_messages_disappear_only_while_both_rules_agree():
    assert Standing(rule(age(60)), rule(age(5)), 700).max_age == 60
    assert Standing(rule(age(60)), rule(count(5)), 700).max_age is None


def test_a_new_reason_alone_is_no_news():
    assert not is_news(rule(count(1000)), Rule(count(1000), Reason.DEFAULT))
    assert is_news(Rule(None, Reason.SAVED), HELD)


@seeded
@given(st.lists(st.lists(strategies.keeps, max_size=4), min_size=2, max_size=6), strategies.ages)
def test_no_join_or_leave_removes_a_message_before_the_grace_period_ends(memberships, ages):
    first, *later = (decide(Wishes("channel", members), Site(10)) for members in memberships)
    standing = Standing(first)

    for now, wanted in enumerate(later):
        standing = standing.at(now).toward(wanted, now + 100, personal=False)

        removed = min(removed_by(bounds, ages) for bounds in standing.bounds)
        assert removed <= removed_by(first.bounds, ages)
    assert standing.at(200) == Standing(later[-1])


def test_the_stored_format_stays_readable():
    stored = msgspec.msgpack.encode(
        [1, [[["age", 60], "largest", [None] * 4], [["count", 5], "ceiling", [1, 2, 5, 9]], 700]]
    )
    standing = Standing(rule(age(60)), Rule(count(5), Reason.CEILING, Limits(1, 2, 5, 9)), 700)

    assert decode(stored) == standing
    assert encode(standing) == stored
