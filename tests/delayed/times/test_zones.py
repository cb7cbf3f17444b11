from datetime import datetime

import pytest

from chat.errors import Invalid
from delayed.times.zones import ceil_ms, resolve
from tests.delayed.instants import BERLIN, ms


def test_a_time_without_an_offset_is_read_in_the_zone():
    assert resolve(datetime.fromisoformat("2027-07-01T09:00"), BERLIN) == ms("2027-07-01T07:00Z")


def test_a_time_that_the_clocks_skip_is_refused():
    with pytest.raises(Invalid, match="02:30 does not exist on 2027-03-28 in Europe/Berlin"):
        resolve(datetime.fromisoformat("2027-03-28T02:30"), BERLIN)


def test_a_time_that_happens_twice_is_refused_with_both_spellings():
    with pytest.raises(Invalid, match=r"happens twice.*02:30\+02:00 or 2027-10-31T02:30\+01:00"):
        resolve(datetime.fromisoformat("2027-10-31T02:30"), BERLIN)


def test_an_offset_settles_a_time_that_happens_twice():
    moment = datetime.fromisoformat("2027-10-31T02:30+01:00")
    assert resolve(moment, BERLIN) == ms("2027-10-31T01:30Z")


def test_microseconds_round_up_so_that_nothing_goes_early():
    assert ceil_ms(datetime.fromisoformat("1970-01-01T00:00:01.000001Z")) == 1001
