import random
import re
from contextlib import suppress
from datetime import time as clock_time
from zoneinfo import ZoneInfo

import pytest

from chat.errors import Invalid
from delayed.times.typed import MAX_LENGTH, read_time
from delayed.times.workday import Workday
from tests.delayed.instants import BERLIN, ms
from tests.delayed.times.test_typed_series import SERIES
from tests.work import repetitions, steps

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
    assert read_time(text, BERLIN, NOW) == (ms(instant), None, BERLIN)


# What each phrase means on Wednesday 13 January 2027 at 12:17 in Berlin.
WEDNESDAY = ms("2027-01-13T12:17+01:00")
MEANINGS = {
    "01-13T12:17": "now; сейчас",
    "01-13T12:32": "in a quarter of an hour; in fifteen minutes; 15m; +15 min; через 15 мин.",
    "01-13T12:47": "через полчаса; через пол часа; in 0.5 hours; in 1800s; через 1800 с",
    "01-13T13:02": "через сорок пять минут; in forty-five minutes",
    "01-13T13:47": "in an hour and a half; in one and a half hours; 1h30m; in 1h30; in 1:30; "
    "in 1 hour and 30 minutes; через полтора часа; через час тридцать",
    "01-13T14:17": "in a couple of hours; 2 hours from now; in about 2 hrs; "
    "через пару часов; 2 часа",
    "01-13T14:47": "in two and a half hours; через два с половиной часа",
    "01-15T00:17": "in 1.5 days; in 1 day 12 hours",
    "01-27T12:17": "in 2 weeks; in a fortnight; через две недели",
    "07-13T11:17": "через полгода; in 6 months",
    "01-13T18:00": "end of day; EOD; by the end of the day; в конце рабочего дня; this evening; 18",
    "01-13T20:00": "tonight; this wednesday 8pm",
    "01-13T21:00": "tonight at 9; сегодня в 9 вечера; к 21 часу",
    "01-13T23:00": "в 11 ночи; сегодня ночью в 11",
    "01-14T00:00": "tonight at 12; midnight tonight; сегодня в полночь; midnight; tomorrow 12am; "
    "сегодня в 12 ночи; tonight at 12am",
    "01-14T01:00": "tonight at 1; tonight 1am; сегодня в час ночи",
    "01-14T02:00": "в 2 ночи; завтра в 2 ночи",
    "01-14T08:00": "tomorrow morning 8; 8 tomorrow; завтра утром в восемь; tomorrow 8h",
    "01-14T09:00": "tomorrow; thursday; завтра в 9 часов; завтра с утра; next working day; "
    "tmrw @9; tomorrow at 9 o'clock; 2027-01-14; jan 14; on the 14th",
    "01-14T09:30": "завтра в 9-30; завтра 9-30; 930am; half past nine; завтра в 9 часов 30 минут; "
    "полдесятого; завтра в пол десятого; в пол-десятого утра; в половине десятого; в пол 10-го; "
    "14 января полдесятого",
    "01-14T09:15": "четверть десятого; a quarter past 9; 15 minutes past nine; fifteen past 9",
    "01-13T12:30": "полпервого; полпервого дня; half past twelve",
    "01-13T12:45": "quarter to 1; quarter to 1pm; без четверти час; quarter to 13",
    "01-13T16:45": "quarter to 5; a quarter to five pm; 15 minutes to 5; без четверти пять; "
    "без 15 5; без пятнадцати минут пять вечера",
    "01-13T16:40": "без двадцати пять",
    "01-13T17:35": "без двадцати пяти шесть",
    "01-13T21:30": "полдесятого вечера; вечером в полдесятого; tonight at half past 9",
    "01-13T23:30": "полдвенадцатого ночи",
    "01-14T04:45": "quarter to 5 am; tomorrow morning at quarter to 5; без четверти пять утра",
    "01-14T13:00": "завтра в час; завтра в час дня; tomorrow at one",
    "01-14T16:30": "tomorrow at half past 4; завтра в полпятого",
    "01-15T02:00": "friday at 2; в пятницу в два ночи; friday at two am",
    "01-14T09:05:30": "at 9:05:30",
    "01-14T12:00": "tomorrow 12 p.m.; noon tomorrow; завтра в полдень",
    "01-14T14:00": "thurs 2pm; завтра в 2 дня; завтра в 2 часа дня; завтра днём в 2; завтра 2 дня; "
    "завтра в два",
    "01-14T18:45": "завтра в 18 45; завтра 18 45; tomorrow 1845; tomorrow 6:45p",
    "01-14T19:00": "завтра вечером 7; tomorrow at 7 in the evening; завтра вечером в 19",
    "01-14T21:00": "tomorrow night at 9; tomorrow night 9pm",
    "01-15T01:00": "tomorrow night at 1",
    "01-15T10:00": "15.01 10:00; 15.01 в 10; 15.01 10.00; 10:00 15.01; 15.01.27 10; 15 01 10:00; "
    "Friday, January 15th, 2027 10:00 AM; 15-го января в 10; the day after tomorrow at 10; "
    "15 янв. 2027 г. в 10; 15-jan-2027 10am; 1/15 10am; через 2 рабочих дня в 10",
    "01-15T09:00": "в пятницу 15.01; 15 Jan '27 9am",
    "01-15T10:10": "friday 10.10; friday １０:１０",
    "01-15T18:00": "в эту пятницу в 18; end of week; friday eod",
    "01-15T21:30": "9.30pm friday",
    "01-18T09:00": "monday; next monday; в понедельник",
    "01-20T09:00": "wednesday; next week 9am",
    "01-22T09:00": "friday next week; на следующей неделе в пятницу; через неделю в пятницу",
    "01-31T18:00": "end of the month; в конце месяца",
    "03-08T09:00": "08.03 в 9; 8.3 9am; 08.03 утром",
    "12-28T09:00": "12/28 9am; 28/12 9am; 28.12",
    "01-13T16:00": "3pm UTC; 15:00Z; 3pm London time; 18:00 UTC+3; 18:00 +03:00; "
    "4pm CET; 4pm my time",
    "01-13T13:00": "15:00 MSK; в 15 по Москве; в 15 по московскому времени; 17:00 мск+2",
    "01-13T15:00": "9am New York; 9am in new york; 9am EST; 9am ET; 9am (America/New_York); 6am PT",
}
PHRASES = [(text, time) for time, texts in MEANINGS.items() for text in texts.split("; ")]


@pytest.mark.parametrize(("text", "time"), PHRASES)
def test_the_ways_of_saying_a_time(text, time):
    assert read_time(text, BERLIN, WEDNESDAY).due_ms == ms(f"2027-{time}+01:00")


def test_every_day_of_a_month_can_be_written_with_dots():
    for day in range(1, 32):
        due_ms = read_time(f"{day:02}.05 10:00", BERLIN, NOW).due_ms
        assert due_ms == ms(f"2027-05-{day:02}T10:00+02:00")


def test_tonight_is_the_night_that_has_begun():
    after_midnight = ms("2027-01-14T00:30+01:00")
    assert read_time("tonight at 1", BERLIN, after_midnight).due_ms == ms("2027-01-14T01:00+01:00")


def test_an_abbreviation_that_fits_ones_own_zone_means_that():
    due_ms = read_time("tomorrow 3pm IST", ZoneInfo("Asia/Kolkata"), WEDNESDAY).due_ms
    assert due_ms == ms("2027-01-14T15:00+05:30")


@pytest.mark.parametrize(
    ("text", "time"),
    [("tomorrow", "14T07:30"), ("end of day", "13T16:00"), ("in 2 working days", "17T07:30")],
)
def test_the_working_day_can_be_another(text, time):
    workday = Workday(clock_time(7, 30), clock_time(16), weekdays=(6, 0, 1, 2, 3))
    assert read_time(text, BERLIN, WEDNESDAY, workday).due_ms == ms(f"2027-01-{time}+01:00")


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("tomorrow at 9 or 10", "or"),
        ("not tomorrow", "not"),
        ("завтра в обед", "обед"),
        ("tomorrow 9:00 10:00", "10:00"),
        ("tomorrow 9:00-10:00", "9:00-10:00"),
        ("monday tuesday 9am", "tuesday"),
        ("tomorrow in 2 hours", "tomorrow"),
        ("in 2 hours UTC+3", "UTC+3"),
        ("in 1.5 months", "in 1.5 months"),
        ("tomorrow at", "at"),
        ("9 to 5", "to"),
        ("half 9", "half"),
        ("полдесятого в 10", "10"),
        ("quarter to 5 eod", "eod"),
        ("-2 hours", "-2"),
        ("9am christmas", "christmas"),
        ("every day at 9 and 18", "and"),
    ],
)
def test_a_word_that_does_not_fit_is_named(text, word):
    with pytest.raises(Invalid, match=re.escape(repr(word))):
        read_time(text, BERLIN, WEDNESDAY)


def meaning(text):
    with suppress(Invalid):
        return read_time(text, BERLIN, WEDNESDAY)
    return None


def made_up_phrases(chance, count):
    """Pieces of real phrases in any order, so that most are no sentence at all."""
    words = [word for text, _ in PHRASES for word in text.split()]
    words += [word for text in SERIES for word in text.split()]
    for _ in range(count):
        yield " ".join(chance.choices(words, k=chance.randint(1, 5)))


def test_changing_any_number_changes_the_result_or_is_refused():
    chance = random.Random(14)
    texts = [*(text for text, _ in PHRASES), *SERIES, *made_up_phrases(chance, 3000)]
    accepted = {text: before for text in texts if (before := meaning(text))}
    assert len(accepted) > 500
    for text, before in accepted.items():
        for number in re.finditer(r"\d+", text):
            old = int(number[0])
            # Beside "pm" or "tonight", 9 and 21 are two spellings of one hour.
            others = {old + 1, abs(old - 1), chance.randrange(60)} - {old - 12, old, old + 12}
            for other in others:
                new = str(other).zfill(len(number[0]))
                changed = text[: number.start()] + new + text[number.end() :]
                assert meaning(changed) != before, (text, changed)


def test_no_phrase_that_fits_the_limit_is_much_work():
    pieces = [
        "1 ",
        "1h ",
        "a ",
        "in ",
        "mon, ",
        "every ",
        "1st ",
        "and ",
        "half ",
        "from ",
        "9-",
        "1",
    ]
    usual = steps(meaning, "tomorrow at 9")
    for start, unit, end in repetitions(pieces, count=10):
        text = (start + unit * MAX_LENGTH)[: MAX_LENGTH - len(end)] + end
        assert steps(meaning, text) < 60 * usual, text


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("03/04/2028 10:00", "either number could be the month"),
        ("15.01", "15.01 9:00, 15:01"),
        ("в понедельник 10.05", "10.05 9:00, 10:05"),
        ("в пятницу 16.01", "16.01 9:00, 16:01"),
        ("завтра в 9-10", "9:10, 9:00, 10:00"),
        ("friday midnight", "2027-04-02 00:00, 2027-04-03 00:00"),
        ("завтра в 12 ночи", "2027-03-28 00:00, 2027-03-29 00:00"),
        ("3pm IST", "Europe/Dublin, Asia/Jerusalem, Asia/Kolkata"),
        ("tomorrow 9am EST", "America/New_York, UTC-05:00"),
        ("tomorrow 9am Auckland", "2027-03-28 09:00 Pacific/Auckland, 2027-03-29 09:00"),
        ("friday 25 dec 18:00", "“friday” and 2027-12-25 are different days"),
        ("next week", "names no day"),
        ("tomorrow 25:00", "“25:00” is not a time of day"),
        ("at 9:75", "is not a time of day"),
        ("quarter to 12 pm", "11:45, 23:45"),
        ("70 minutes to 5", "is not a time of day"),
        ("quarter to 0", "is not a time of day"),
        ("15am", "is not a time of day"),
        ("завтра в 24", "is not a time of day"),
        ("tomorrow morning 8pm", "is not a time of day"),
        ("сегодня ночью", "is not a time of day"),
        ("32.01.2028 9:00", "no such day"),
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
