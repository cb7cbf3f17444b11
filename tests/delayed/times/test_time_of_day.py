from datetime import time

import pytest

from chat.errors import Invalid
from delayed.times.time_of_day import split_time


@pytest.mark.parametrize(
    ("phrase", "rest", "clock"),
    [
        ("tomorrow 12am", "tomorrow", time(0)),
        ("tomorrow 12 p.m.", "tomorrow", time(12)),
        ("9.30pm friday", "friday", time(21, 30)),
        ("at 9:05:30", "", time(9, 5, 30)),
        ("tonight at 9", "", time(21)),
        ("завтра в 9 часов", "завтра", time(9)),
        ("завтра в 2 дня", "завтра", time(14)),
        ("в 11 ночи", "", time(23)),
        ("в 2 ночи", "", time(2)),
        ("через 2 дня", "через 2 дня", None),
        ("через 2 часа", "через 2 часа", None),
        ("25.12 18:30", "25.12", time(18, 30)),
    ],
)
def test_the_time_is_taken_out_of_the_phrase(phrase, rest, clock):
    assert split_time(phrase) == (rest, clock)


@pytest.mark.parametrize("phrase", ["tomorrow 25:00", "at 9:75", "15am", "завтра в 24"])
def test_an_impossible_time_is_named(phrase):
    with pytest.raises(Invalid, match="is not a time of day"):
        split_time(phrase)
