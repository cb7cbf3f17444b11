"""What becomes of a repeat rule when its series is cut short, or moved to another day."""

from calendar import monthrange
from datetime import date, timedelta

from django.utils.translation import gettext as _

from chat.errors import Invalid
from delayed.times.rule import WEEKDAYS, parse_rule
from delayed.times.series import Series


def ending_before(occurrence: Series) -> str:
    if parse_rule(occurrence.rule).count:
        return _with(occurrence.rule, COUNT=occurrence.number - 1)
    return _with(occurrence.rule, UNTIL=f"{occurrence.local - timedelta(days=1):%Y%m%d}")


def moved_to(occurrence: Series, day: date) -> str:
    """A rule that names no day takes it from its start. One that names one day names the new."""
    rule = parse_rule(occurrence.rule)
    named = len(rule.weekdays) + len(rule.month_days)
    if not named or day == occurrence.local.date():
        return rule.text
    if named > 1:
        message = _(
            "This series is on several days, so the following ones can only get another time. "
            "Move only this one, or edit the series."
        )
        raise Invalid(message, code="bad_repeat")
    from_end = day.day - monthrange(day.year, day.month)[1] - 1
    if rule.month_days:
        return _with(rule.text, BYMONTHDAY=from_end if min(rule.month_days) < 0 else day.day)
    place, _weekday = min(rule.weekdays)
    # Most months have no fifth Monday, so that stands for the last.
    if place < 0 or (place and day.day > 28):
        place = from_end // 7
    elif place:
        place = (day.day + 6) // 7
    return _with(rule.text, BYDAY=f"{place or ''}{WEEKDAYS[day.weekday()]}")


def _with(rule: str, **changes: object) -> str:
    parts = {**dict(part.split("=") for part in rule.split(";")), **changes}
    return ";".join(f"{name}={value}" for name, value in parts.items())
