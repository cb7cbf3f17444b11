import random
from datetime import datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
from dateutil.rrule import rrulestr

from chat.errors import Invalid
from delayed.times.series import begin
from delayed.times.zones import ceil_ms
from tests.delayed.instants import BERLIN, ms


def upcoming(rule, start, zone=BERLIN):
    series, due_ms = begin(rule, ms(start), zone)
    return series.upcoming(due_ms)


def test_daily_keeps_its_wall_clock_time_when_the_clocks_change():
    assert upcoming("FREQ=DAILY;COUNT=2", "2027-03-27T09:00+01:00") == [
        ms("2027-03-27T08:00Z"),
        ms("2027-03-28T07:00Z"),
    ]


def test_a_skipped_time_is_sent_once_that_day_and_the_series_returns_to_it():
    series, due_ms = begin("FREQ=DAILY", ms("2027-03-27T02:30+01:00"), BERLIN)
    that_day = series.after(due_ms)
    assert that_day.due_ms == ms("2027-03-28T03:30+02:00")
    assert that_day.after(that_day.due_ms).due_ms == ms("2027-03-29T02:30+02:00")


def test_a_repeated_time_is_sent_once_that_day():
    assert upcoming("FREQ=DAILY;COUNT=3", "2027-10-30T02:30+02:00") == [
        ms("2027-10-30T02:30+02:00"),
        ms("2027-10-31T02:30+02:00"),
        ms("2027-11-01T02:30+01:00"),
    ]


def test_a_series_that_starts_in_the_repeated_hour_does_not_start_early():
    assert upcoming("FREQ=DAILY", "2027-10-31T02:30+01:00")[0] == ms("2027-10-31T01:30Z")


def test_monthly_on_the_31st_shows_the_months_that_it_leaves_out():
    months = ("01", "03", "05", "07", "08")
    assert upcoming("FREQ=MONTHLY", "2027-01-31T09:00Z", ZoneInfo("UTC")) == [
        ms(f"2027-{month}-31T09:00Z") for month in months
    ]


def test_weekdays_chosen_on_a_saturday_begin_on_monday():
    rule = "FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR;COUNT=1"
    assert upcoming(rule, "2027-01-02T09:00+01:00") == [ms("2027-01-04T09:00+01:00")]


@pytest.mark.parametrize(
    ("until", "times"),
    [("20270103", 3), ("20270103T080000Z", 3), ("20270103T075959Z", 2), ("20270103T085959", 2)],
)
def test_until_is_inclusive(until, times):
    assert len(upcoming(f"FREQ=DAILY;UNTIL={until}", "2027-01-01T09:00+01:00")) == times


def test_missed_occurrences_are_passed_over_and_count():
    series, _ = begin("FREQ=DAILY;COUNT=5", ms("2027-01-01T09:00+01:00"), BERLIN)
    last = series.after(ms("2027-01-04T12:00Z"))
    assert last.upcoming(last.due_ms) == [ms("2027-01-05T09:00+01:00")]


@pytest.mark.parametrize(
    "rule",
    [
        "FREQ=MONTHLY;INTERVAL=12;BYMONTHDAY=30",
        "FREQ=DAILY;INTERVAL=7;BYDAY=MO",
        "FREQ=DAILY;UNTIL=20200101",
    ],
)
def test_a_rule_without_a_date_is_refused(rule):
    with pytest.raises(Invalid, match="nothing would be sent"):
        upcoming(rule, "2027-02-02T09:00Z")


def random_rule(rng):
    frequency = rng.choice(["DAILY", "WEEKLY", "MONTHLY", "YEARLY"])
    filters = ["", "BYDAY=" + ",".join(rng.sample(["MO", "TU", "WE", "TH", "FR", "SA", "SU"], 2))]
    if frequency != "WEEKLY":
        filters += [f"BYMONTHDAY={rng.choice([1, 15, 28, -1, -3])},{rng.choice([29, 30, 31])}"]
    if frequency == "MONTHLY":
        filters += [f"BYDAY={rng.choice([1, 2, 4, -1, -2])}FR", "BYDAY=FR,MO;BYMONTHDAY=13,14"]
    parts = [f"FREQ={frequency}", f"INTERVAL={rng.choice([1, 2, 5])}", rng.choice(filters)]
    return ";".join(filter(None, [*parts, f"COUNT={rng.randint(1, 9)}"]))


def test_stepping_through_a_series_agrees_with_dateutil():
    rng = random.Random(5545)
    for _ in range(200):
        rule = random_rule(rng)
        start = datetime(2029, 1, 1, 9, tzinfo=BERLIN) + timedelta(days=rng.randrange(1000))
        series, _ = begin(rule, ceil_ms(start), BERLIN)
        ours = []
        while series:
            ours.append(series.due_ms)
            series = series.after(series.due_ms)
        assert ours == [ceil_ms(each) for each in islice(rrulestr(rule, dtstart=start), 10)], rule
