import pytest

from retention import wording
from retention.rule import Reason, Rule
from tests.retention.strategies import DAY, age, count


@pytest.mark.parametrize(
    ("keep", "words"),
    [
        (count(1), "keeps only the last message"),
        (count(12_000), "keeps the last 12,000 messages"),
        (age(1), "keeps messages for 1 second"),
        (age(90), "keeps messages for 90 seconds"),
        (age(5400), "keeps messages for 90 minutes"),
        (age(36 * 3600), "keeps messages for 36 hours"),
        (age(30 * DAY), "keeps messages for 30 days"),
        (age(1095 * DAY), "keeps messages for 3 years"),
        (None, "keeps everything"),
    ],
)
def test_a_rule_is_worded_exactly_in_its_largest_whole_unit(keep, words):
    assert wording.summary(Rule(keep, Reason.LARGEST)) == words


def test_every_reason_has_words_of_its_own():
    assert len({wording.reason(Rule(None, reason)) for reason in Reason}) == len(Reason)
