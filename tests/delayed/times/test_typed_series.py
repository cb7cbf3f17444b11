from zoneinfo import ZoneInfo

import pytest

from chat.errors import Invalid
from delayed.times.typed import read_time
from tests.delayed.instants import BERLIN, ms

NOW = ms("2027-01-13T12:17+01:00")  # a Wednesday
MEANINGS = {
    ("DAILY", "01-14T09:00"): "каждый день в 9; daily; every morning; ежедневно в 9 утра",
    ("DAILY", "01-13T18:00"): "every day at 6pm; по вечерам; every day at the end of the day",
    ("DAILY", "01-14T01:00"): "every night at 1",
    ("DAILY;INTERVAL=3", "01-13T14:00"): "every 3 days at 2pm; каждые три дня в 2 дня",
    ("DAILY;COUNT=5", "01-14T09:00"): "every day at 9, 5 times; каждый день в 9 5 раз",
    ("DAILY;UNTIL=20270122", "01-18T09:00"): "every day at 9 starting monday until friday; "
    "каждый день в 9 с 18.01 по 22.01",
    ("WEEKLY;BYDAY=MO,TU,WE,TH,FR", "01-14T09:00"): "every weekday at 9; по будням в 9; "
    "on weekdays; по рабочим дням; every mon-fri 9am; каждый день с понедельника по пятницу; "
    "mon-fri 9am; 9am Mon – Fri; пн-пт в 9",
    ("MONTHLY;BYMONTHDAY=20", "01-20T09:30"): "20 числа каждого месяца в полдесятого",
    ("WEEKLY;BYDAY=SA,SU", "01-16T10:00"): "weekends at 10; по выходным в 10",
    ("WEEKLY;BYDAY=WE", "01-13T15:00"): "every wednesday at 15; раз в неделю в среду в 15",
    ("WEEKLY;BYDAY=MO,TH", "01-14T10:30"): "every mon and thu 10:30; mondays, thursdays 10.30; "
    "по понедельникам и четвергам в 10:30",
    ("WEEKLY;INTERVAL=2;BYDAY=MO", "01-18T09:00"): "every other monday; "
    "every 2 weeks on monday at 9; каждые 2 недели по понедельникам",
    ("MONTHLY;BYDAY=-1FR", "01-29T17:00"): "last friday of the month at 17; every last fri 5pm; "
    "в последнюю пятницу месяца в 17; monthly on the last friday at 17",
    ("MONTHLY;BYDAY=2TU", "02-09T09:00"): "second tuesday of every month; 2-й вторник месяца",
    ("MONTHLY;BYMONTHDAY=15", "01-15T10:00"): "every month on the 15th at 10; "
    "15 числа каждого месяца в 10; каждое 15 число в 10",
    ("MONTHLY;BYMONTHDAY=1,15", "01-15T09:00"): "1st and 15th of every month",
    ("MONTHLY;BYMONTHDAY=-1", "01-31T17:00"): "last day of the month 5pm",
    ("YEARLY", "03-08T09:00"): "every year on march 8; every march 8th; ежегодно 08.03 в 9",
}
SERIES = {text: meaning for meaning, texts in MEANINGS.items() for text in texts.split("; ")}


@pytest.mark.parametrize("text", SERIES)
def test_the_ways_of_saying_a_series(text):
    rule, first = SERIES[text]
    assert read_time(text, BERLIN, NOW) == (ms(f"2027-{first}+01:00"), f"FREQ={rule}", BERLIN)


@pytest.mark.parametrize(
    ("named", "zone", "first"),
    [("New York", "America/New_York", "13T09:00-05:00"), ("UTC+3", "Etc/GMT-3", "14T09:00+03:00")],
)
def test_a_series_follows_the_zone_that_it_names(named, zone, first):
    typed = read_time(f"every day at 9 {named}", BERLIN, NOW)
    assert typed == (ms(f"2027-01-{first}"), "FREQ=DAILY", ZoneInfo(zone))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("every hour", "once a day at most"),
        ("каждые 15 минут", "once a day at most"),
        ("every second tuesday", "'every' does not fit"),
        ("every day tomorrow", "'tomorrow' does not fit"),
        ("every day for 2 weeks", "'for' does not fit"),
        ("every day 5 times until friday", "'until' does not fit"),
        ("every month on the 32nd", "'32nd' does not fit"),
        ("every day at 9 UTC+5:30", "5:30' does not fit"),
        ("every monday from 19.01", "Start it on 2027-01-25"),
        ("every friday at midnight", "00:00, 23:59"),
    ],
)
def test_a_series_that_is_unclear_or_cannot_be_kept_is_refused(text, cause):
    with pytest.raises(Invalid, match=cause):
        read_time(text, BERLIN, NOW)
