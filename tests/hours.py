"""Working hours that do not depend on the day or the hour at which a test runs."""

from datetime import UTC, datetime, timedelta


def off_work(caller, hours_left=5):
    """Gives the caller a daily hour of work that starts later, and returns when."""
    start = (datetime.now(UTC) + timedelta(hours=hours_left)).replace(second=0, microsecond=0)
    end = start + timedelta(hours=1)
    hours = {"days": [1, 2, 3, 4, 5, 6, 7], "start": f"{start:%H:%M}", "end": f"{end:%H:%M}"}
    caller.patch("/me/settings", {"time_zone": "UTC", "hours": hours})
    return start


def days_off(first, last=None):
    return {"first": f"{first:%Y-%m-%d}", "last": f"{last or first:%Y-%m-%d}"}
