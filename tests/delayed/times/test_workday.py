from datetime import date, time

import pytest

from chat.identity.hours import Hours
from delayed.times.typed import read_time
from delayed.times.workday import Workday
from tests.delayed.instants import BERLIN, ms

TUESDAY_NOON = ms("2027-01-05T12:00+01:00")
SUNDAY_TO_THURSDAY = Hours(BERLIN, frozenset({7, 1, 2, 3, 4}), time(8), time(16, 30))
NIGHTS = Hours(BERLIN, frozenset(range(1, 6)), time(22), time(6))
ON_LEAVE = Hours(BERLIN, days_off=((date(2027, 1, 6), date(2027, 1, 11)),))


@pytest.mark.parametrize(
    ("hours", "text", "instant"),
    [
        (SUNDAY_TO_THURSDAY, "tomorrow", "2027-01-06T08:00"),
        (SUNDAY_TO_THURSDAY, "end of week", "2027-01-07T16:30"),
        (SUNDAY_TO_THURSDAY, "in 3 working days", "2027-01-10T08:00"),
        (NIGHTS, "end of day", "2027-01-06T06:00"),
        (NIGHTS, "end of week", "2027-01-09T06:00"),
        (ON_LEAVE, "next working day", "2027-01-12T09:00"),
        (ON_LEAVE, "in 5 working days", "2027-01-18T09:00"),
        (ON_LEAVE, "tomorrow", "2027-01-06T09:00"),
    ],
)
def test_a_phrase_goes_by_ones_own_hours(hours, text, instant):
    assert read_time(text, BERLIN, TUESDAY_NOON, Workday.of(hours)).due_ms == ms(f"{instant}+01:00")


def test_the_api_reads_by_the_callers_hours(anna):
    anna.patch("/me/settings", {"hours": {"days": [6, 7], "start": "11:15", "end": "15:00"}})
    preview = anna.post("/delayed/preview", {"send_at": "every working day"})
    assert (preview["repeat"], preview["send_at"][11:16]) == ("FREQ=WEEKLY;BYDAY=SA,SU", "11:15")
