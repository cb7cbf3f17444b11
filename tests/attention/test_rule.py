from datetime import UTC, datetime, time
from zoneinfo import ZoneInfo

import pytest

from attention import rule
from attention.rule import DAY_MS, Reader, Room
from chat.history.readers import Standing
from chat.history.record import Body, Kind, Record
from chat.identity.availability import Availability, Status
from chat.identity.hours import Hours
from chat.storage.clock import to_ms

ME, OTHER, HOUR_MS = 1, 2, 3600_000
MONDAY_NOON = to_ms(datetime(2030, 1, 7, 12, tzinfo=UTC))
NIGHT = MONDAY_NOON + 12 * HOUR_MS
ALWAYS = Availability(Hours(ZoneInfo("UTC")))
OFFICE = Hours(ZoneInfo("UTC"), frozenset(range(1, 6)), time(9), time(18))


def decide(level, kind="channel", *, follows=False, who=ALWAYS, now=MONDAY_NOON, **body):
    record = Record(Kind.TEXT, now, OTHER, Body(**body))
    reader = Reader(ME, level, who, keywords=("ferry",))
    return rule.decide(reader, Room(kind), record, Standing(True, follows), now)


@pytest.mark.parametrize(
    ("kind", "message", "for_everything", "for_mentions"),
    [
        ("channel", {}, "everything", None),
        ("channel", {"mentions": [ME]}, "mention", "mention"),
        ("channel", {"mentions": [0]}, "mention", "mention"),
        ("channel", {"mentions": [3]}, "everything", None),
        ("channel", {"text": "The Ferry!"}, "keyword", "keyword"),
        ("channel", {"thread": 1, "follows": True}, "thread", "thread"),
        ("group", {}, "direct", None),
        ("group", {"text": "ferry"}, "direct", "keyword"),
        ("direct", {"thread": 1, "follows": True}, "direct", None),
        ("saved", {}, "reminder", None),
    ],
)
def test_the_reason_at_each_level(kind, message, for_everything, for_mentions):
    verdicts = [decide(level, kind, **message) for level in ("everything", "mentions", "nothing")]
    assert [one and one.reason for one in verdicts] == [for_everything, for_mentions, None]


@pytest.mark.parametrize(
    ("who", "now", "ordinary", "urgent"),
    [
        (Availability(OFFICE), MONDAY_NOON, True, True),
        (Availability(OFFICE), NIGHT, False, True),
        (Availability(OFFICE, allows_urgent=False), NIGHT, False, False),
        (Availability(OFFICE, Status("Focus", "", None, True)), MONDAY_NOON, False, True),
        (Availability(OFFICE, Status("Lunch", "", MONDAY_NOON, True)), MONDAY_NOON, True, True),
        (Availability(OFFICE, Status("At home", "", None, False)), MONDAY_NOON, True, True),
    ],
)
def test_what_rings(who, now, ordinary, urgent):
    assert decide("everything", who=who, now=now).rings is ordinary
    assert decide("everything", who=who, now=now, urgent=True).rings is urgent


def test_urgent_is_no_reason_by_itself():
    assert decide("mentions", urgent=True) is None
    assert decide("nothing", "direct", urgent=True) is None


def test_news_ages_only_while_its_reader_can_be_reached():
    friday_evening, holiday_end = MONDAY_NOON - 3 * DAY_MS + 5 * HOUR_MS, MONDAY_NOON - HOUR_MS
    on_holiday = Availability(ALWAYS.hours, Status("Holiday", "", holiday_end, True))
    assert not rule.is_news(ALWAYS, friday_evening, MONDAY_NOON)
    assert rule.is_news(Availability(OFFICE), friday_evening, MONDAY_NOON)
    assert not rule.is_news(Availability(OFFICE), friday_evening, MONDAY_NOON + 3 * DAY_MS)
    assert rule.is_news(on_holiday, MONDAY_NOON - 20 * DAY_MS, MONDAY_NOON)
    assert not rule.is_news(on_holiday, MONDAY_NOON - 400 * DAY_MS, MONDAY_NOON)


def test_an_offline_device_is_not_rung_after_hours():
    assert rule.may_ring_until(Availability(OFFICE), MONDAY_NOON) == MONDAY_NOON + 6 * HOUR_MS
    assert rule.may_ring_until(ALWAYS, MONDAY_NOON) == MONDAY_NOON + DAY_MS
