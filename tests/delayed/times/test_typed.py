import pytest

from chat.errors import Invalid
from delayed.times.typed import read_time
from tests.delayed.instants import BERLIN, ms

# A Saturday; the clocks in Berlin go forward that night.
NOW = ms("2027-03-27T12:17:33+01:00")


@pytest.mark.parametrize(
    ("text", "instant"),
    [
        ("tomorrow 08:00", "2027-03-28T06:00Z"),
        ("  Tomorrow,  9AM ", "2027-03-28T09:00+02:00"),
        ("tomorrow at 9", "2027-03-28T09:00+02:00"),
        ("tomorrow 9", "2027-03-28T09:00+02:00"),
        ("tomorrow 9.30", "2027-03-28T09:30+02:00"),
        ("tomorrow morning", "2027-03-28T09:00+02:00"),
        ("in 20 min", "2027-03-27T12:37:33+01:00"),
        ("in half an hour", "2027-03-27T12:47:33+01:00"),
        ("in 1,5 hours", "2027-03-27T13:47:33+01:00"),
        ("in 24 hours", "2027-03-28T13:17:33+02:00"),
        ("in 2 days", "2027-03-29T12:17:33+02:00"),
        ("in 2 days at 0:00", "2027-03-29T00:00+02:00"),
        ("in 1 month", "2027-04-27T12:17:33+02:00"),
        ("next monday 9am", "2027-03-29T09:00+02:00"),
        ("18:30", "2027-03-27T18:30+01:00"),
        ("18.30", "2027-03-27T18:30+01:00"),
        ("9:00", "2027-03-28T09:00+02:00"),
        ("27 march 18:00", "2027-03-27T18:00+01:00"),
        ("Dec 25, 6pm", "2027-12-25T18:00+01:00"),
        ("25.12.2027 18:30", "2027-12-25T18:30+01:00"),
        ("03.04.2028 18:30", "2028-04-03T18:30+02:00"),
        ("12/25/2027 18:30", "2027-12-25T18:30+01:00"),
        ("25/12/2027 18:30", "2027-12-25T18:30+01:00"),
        ("2027-04-03 9:00", "2027-04-03T09:00+02:00"),
        ("2027-04-03T10:00", "2027-04-03T10:00+02:00"),
        ("2027-04-03T10:00:00.250Z", "2027-04-03T10:00:00.250Z"),
        ("завтра в 9", "2027-03-28T09:00+02:00"),
        ("Завтра в 7 вечера", "2027-03-28T19:00+02:00"),
        ("послезавтра днём", "2027-03-29T15:00+02:00"),
        ("через 20 минут", "2027-03-27T12:37:33+01:00"),
        ("через 2 дня в 9", "2027-03-29T09:00+02:00"),
        ("в следующий понедельник в 10:00", "2027-03-29T10:00+02:00"),
        ("25 декабря в 18:30", "2027-12-25T18:30+01:00"),
    ],
)
def test_typed_times(text, instant):
    assert read_time(text, BERLIN, NOW) == ms(instant)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2028 10:00", "either number could be the month"),
        ("tomorrow", "names a day but no time"),
        ("dec 20", "names a day but no time"),
        ("2027-04-03", "names a day but no time"),
        ("tomorrow 9am EST", "Leave the time zone out"),
        ("tomorrow 2:30", "does not exist"),
        ("31.10.2027 02:30", "happens twice"),
        ("31.02.2028 10:00", "is not a time"),
        ("2028-02-31T10:00", "is not a time"),
        ("december 9:00", "is not a time"),
        ("in 20 min at 9", "is not a time"),
        ("in 99999999999 years", "is not a time"),
        ("in 20", "is not a time"),
        ("0001-01-01 +03:00", "is not a time"),
        ("whenever", "is not a time"),
        ("\ud800\x00", "is not a time"),
        ("", "is not a time"),
        ("9" * 5000, "is not a time"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_an_unclear_time_names_its_cause(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_time(text, BERLIN, NOW)
