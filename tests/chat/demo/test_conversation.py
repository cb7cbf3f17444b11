from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from chat.demo.conversation import converse

NOW = datetime(2027, 3, 1, 0, 5, tzinfo=UTC)
PEOPLE = ["anna", "boris", "carla", "dmitri"]


@pytest.mark.parametrize(("count", "days"), [(1, 30), (1000, 200), (3000, 2)])
def test_gives_exactly_the_count_in_order_and_in_the_past(count, days):
    times = [line.sent_at for line in converse(Random(1), PEOPLE, count, days, NOW)]

    assert len(times) == count
    assert times == sorted(times)
    assert NOW - timedelta(days=days + 1) < times[0] <= times[-1] < NOW


def test_is_varied_and_spread_over_the_months():
    lines = converse(Random(2), PEOPLE, 1000, 180, NOW)

    assert {line.author for line in lines} == set(PEOPLE)
    assert len({line.text for line in lines}) > 200
    assert len({line.sent_at.month for line in lines}) >= 6
    assert not [line.text for line in lines if "{" in line.text]


def test_a_seed_repeats_the_talk():
    first, again, other = (converse(Random(seed), PEOPLE[:2], 50, 9, NOW) for seed in (3, 3, 4))

    assert first == again != other
