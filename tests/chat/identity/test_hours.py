from datetime import date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from chat.identity.availability import Availability, Status
from chat.identity.hours import Hours
from chat.storage.clock import from_ms, to_ms

BERLIN, WEEKDAYS = ZoneInfo("Europe/Berlin"), frozenset(range(1, 6))
OFFICE = Hours(BERLIN, WEEKDAYS, time(9), time(18))
NIGHTS = Hours(BERLIN, WEEKDAYS, time(22), time(6))
STEP, DAY = 900_000, 86_400_000
# Days on which the clocks change: by an hour, half an hour, two hours, at midnight, by a whole day.
CHANGES = {
    "Europe/Berlin": ["2027-03-28", "2027-10-31"],
    "America/New_York": ["2027-03-14", "2027-11-07"],
    "Australia/Lord_Howe": ["2027-04-04", "2027-10-03"],
    "Antarctica/Troll": ["2027-03-28", "2027-10-31"],
    "America/Havana": ["2024-03-10", "2024-11-03"],
    "America/Santiago": ["2024-04-07", "2024-09-08"],
    "Pacific/Chatham": ["2027-04-04", "2027-09-26"],
    "Pacific/Apia": ["2011-12-30"],
    # These have none: only midnight, and the new year.
    "Asia/Kathmandu": ["2028-01-01"],
    "Pacific/Kiritimati": ["2028-02-29"],
}
CASES = [(zone, day) for zone, days in CHANGES.items() for day in days]


def ms(text):
    return to_ms(datetime.fromisoformat(text).replace(tzinfo=BERLIN))


def random_hours(random, zone, around):
    def clock():
        return time(random.choice([0, 1, 2, 3, 23, random.randrange(24)]), random.randrange(4) * 15)

    def stretch():
        first = around + timedelta(days=random.randint(-3, 3))
        return first, first + timedelta(days=random.randrange(3))

    days = frozenset(random.sample(range(1, 8), random.randint(1, 7)))
    off = tuple(stretch() for _ in range(random.randrange(3)))
    return Hours(ZoneInfo(zone), days, clock(), clock(), off)


def by_watching_the_clock(hours, moments):
    """Whether each moment is open, for somebody who goes by the latest time the clock has shown."""
    latest = datetime.min  # noqa: DTZ901
    for moment in moments:
        latest = max(latest, from_ms(moment).astimezone(hours.zone).replace(tzinfo=None))
        day, clock = latest.date(), latest.time()
        if hours.start < hours.end:
            in_shift = hours.start <= clock < hours.end
        else:
            in_shift = clock >= hours.start or clock < hours.end
            day -= timedelta(days=clock < hours.start)
        is_off = any(first <= day <= last for first, last in hours.days_off)
        yield in_shift and day.isoweekday() in hours.days and not is_off


@pytest.mark.parametrize(("zone", "day"), CASES)
def test_random_hours_agree_with_somebody_who_watches_the_clock(zone, day):
    random, middle = Random(zone + day), to_ms(datetime.fromisoformat(day + "T00:00Z"))
    moments = range(middle - 2 * DAY, middle + 18 * DAY, STEP)
    for _ in range(25):
        hours = random_hours(random, zone, date.fromisoformat(day))
        is_open = list(by_watching_the_clock(hours, moments))
        for place in range(4 * DAY // STEP):
            late = moments[place] + random.choice([0, STEP - 1])
            expected = late if is_open[place] else moments[is_open.index(True, place)]
            assert hours.next_open(late) == expected, (hours, from_ms(late))
            assert hours.is_open(late) == is_open[place]
        for _ in range(10):
            first, last = sorted(random.sample(range(6 * DAY // STEP), 2))
            worked = sum(is_open[first:last]) * STEP
            assert hours.worked_between(moments[first], moments[last]) == worked, hours
            if worked:
                last_open = max(place for place in range(first, last) if is_open[place])
                assert hours.after_working(moments[first], worked) == moments[last_open + 1]


@pytest.mark.parametrize(
    ("hours", "at", "opens"),
    [
        (OFFICE, "2027-01-08 17:59", "2027-01-08 17:59"),
        (OFFICE, "2027-01-08 18:00", "2027-01-11 09:00"),
        (NIGHTS, "2027-01-09 05:59", "2027-01-09 05:59"),  # Friday's shift, on Saturday
        (NIGHTS, "2027-01-11 03:00", "2027-01-11 22:00"),  # Sunday had none
        (Hours(BERLIN), "2027-01-10 03:00", "2027-01-10 03:00"),
        (Hours(BERLIN, start=time(2, 30), end=time(9)), "2027-03-28 01:00", "2027-03-28 03:00"),
    ],
)
def test_when_they_next_open(hours, at, opens):
    assert hours.next_open(ms(at)) == ms(opens)


def test_hours_that_never_open_are_refused():
    with pytest.raises(ValueError, match="at least one day"):
        Hours(BERLIN, frozenset())


@pytest.mark.parametrize(
    ("until", "quiet", "back"),
    [
        ("2027-01-08 14:00", True, "2027-01-08 14:00"),
        ("2027-01-08 19:00", True, "2027-01-11 09:00"),
        ("2027-01-08 13:00", True, "2027-01-08 13:00"),
        ("2027-01-08 14:00", False, "2027-01-08 13:00"),
        (None, True, None),
    ],
)
def test_a_quiet_status_lasts_until_the_hours_after_its_end(until, quiet, back):
    person = Availability(OFFICE, Status("Lunch", "", until and ms(until), quiet))
    assert person.back_at(ms("2027-01-08 13:00")) == (back and ms(back))
