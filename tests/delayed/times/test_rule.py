import pytest

from chat.errors import Invalid
from delayed.times.rule import parse_rule


def test_case_spaces_and_the_rrule_prefix_do_not_matter():
    assert parse_rule(" rrule:freq=weekly; byday=mo, fr;").text == "FREQ=WEEKLY;BYDAY=MO,FR"


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        ("FREQ=HOURLY", "FREQ=HOURLY"),
        ("FREQ=MINUTELY;BYSETPOS=2", "FREQ=MINUTELY"),
        ("FREQ=DAILY;BYSETPOS=2", "BYSETPOS"),
        ("FREQ=YEARLY;BYMONTH=2;BYMONTHDAY=30", "'BYMONTH'"),
        ("FREQ=DAILY;BYHOUR=9", "BYHOUR"),
        ("FREQ=DAILY;INTERVAL=0", "INTERVAL=0"),
        ("FREQ=DAILY;INTERVAL=-1", "INTERVAL=-1"),
        ("FREQ=DAILY;COUNT=0", "COUNT=0"),
        ("FREQ=MONTHLY;BYMONTHDAY=32", "BYMONTHDAY=32"),
        ("FREQ=MONTHLY;BYMONTHDAY=0", "BYMONTHDAY=0"),
        ("FREQ=WEEKLY;BYDAY=XX", "BYDAY=XX"),
        ("FREQ=WEEKLY;BYDAY=1MO", "needs FREQ=MONTHLY"),
        ("FREQ=WEEKLY;BYMONTHDAY=3", "BYMONTHDAY cannot"),
        ("FREQ=DAILY;UNTIL=20270230", "UNTIL=20270230"),
        ("FREQ=DAILY;COUNT=2;UNTIL=20280101", "COUNT or UNTIL"),
        ("FREQ=DAILY;FREQ=WEEKLY", "FREQ twice"),
        ("INTERVAL=2", "needs FREQ"),
        ("daily", "DAILY"),
        ("FREQ=DAILY;" * 100, "at most 250"),
    ],
)
def test_anything_else_is_refused_by_name(rule, named):
    with pytest.raises(Invalid, match=named):
        parse_rule(rule)
