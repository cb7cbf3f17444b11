from zoneinfo import ZoneInfo

from delayed.times.presets import presets
from tests.delayed.instants import BERLIN, ms


def test_mornings_follow_the_wall_clock_across_a_change():
    assert presets(ms("2027-03-27T22:00+01:00"), BERLIN) == {
        "in_an_hour": ms("2027-03-27T22:00Z"),
        "tomorrow": ms("2027-03-28T07:00Z"),
        "monday": ms("2027-03-29T07:00Z"),
    }


def test_on_a_monday_monday_is_a_week_away():
    assert presets(ms("2027-01-04T08:00+01:00"), BERLIN)["monday"] == ms("2027-01-11T08:00Z")


def test_their_morning_is_the_next_one_in_their_zone():
    now = ms("2027-01-04T12:00Z")
    offered = [
        presets(now, BERLIN, ZoneInfo(zone))["their_morning"]
        for zone in ("America/New_York", "Asia/Tokyo")
    ]
    assert offered == [ms("2027-01-04T09:00-05:00"), ms("2027-01-05T09:00+09:00")]
