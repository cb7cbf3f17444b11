"""Days that are always ahead, whenever the tests run."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

BERLIN = ZoneInfo("Europe/Berlin")


def day(number):
    """Counted from the Monday after next."""
    today = datetime.now(BERLIN).date()
    return today + timedelta(days=14 - today.weekday() + number)


def at(number, clock="09:00"):
    return f"{day(number)}T{clock}"


def clock_change(month):
    """The coming last Sunday of March or October."""
    soonest = datetime.now(BERLIN).date() + timedelta(days=3)
    ends = (date(year, month, 31) for year in (soonest.year, soonest.year + 1))
    sundays = (end - timedelta(days=(end.weekday() + 1) % 7) for end in ends)
    return next(sunday for sunday in sundays if sunday >= soonest)


def plan(caller, chat_id, send_at, text="later", **fields):
    return caller.post("/delayed", {"chat_id": chat_id, "text": text, "send_at": send_at, **fields})


def week(caller, of=None):
    return caller.get(f"/delayed/week?day={of or day(0)}")


def places(caller, of=None):
    return [one["local"] for one in week(caller, of)["occurrences"]]
