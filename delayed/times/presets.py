"""The times that the send button offers."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from delayed.times.zones import ceil_ms, wall_clock

MORNING = time(9)
HOUR_MS = 3_600_000


def presets(now_ms: int, zone: ZoneInfo, their_zone: ZoneInfo | None = None) -> dict[str, int]:
    weekday = wall_clock(now_ms, zone).weekday()
    offered = {
        "in_an_hour": now_ms + HOUR_MS,
        "tomorrow": _morning(now_ms, zone, days_ahead=1),
        "monday": _morning(now_ms, zone, days_ahead=7 - weekday),
    }
    if their_zone:
        today = _morning(now_ms, their_zone, days_ahead=0)
        offered["their_morning"] = today if today > now_ms else _morning(now_ms, their_zone, 1)
    return offered


def _morning(now_ms: int, zone: ZoneInfo, days_ahead: int) -> int:
    day = wall_clock(now_ms, zone) + timedelta(days=days_ahead)
    return ceil_ms(datetime.combine(day, MORNING, zone))
