"""The rule and the first occurrence of a series that was typed in words."""

from datetime import date, datetime, timedelta

from django.utils.translation import gettext as _

from chat.errors import Invalid
from delayed.times.grammar.days import Day
from delayed.times.grammar.phrase import Phrase
from delayed.times.grammar.refusals import ambiguous, misfit
from delayed.times.grammar.repeats import Repeat
from delayed.times.rule import parse_rule
from delayed.times.workday import Workday


def first_and_rule(
    phrase: Phrase, repeat: Repeat, now: datetime, workday: Workday
) -> tuple[datetime, str]:
    clock = phrase.clock
    # "Every Friday at midnight" may be the night before or the night after.
    if clock and repeat.frequency != "DAILY" and clock.hour >= 24 and not clock.is_on_its_date:
        raise ambiguous(clock.typed, [f"{clock.time:%H:%M}", "23:59"])
    hour = clock.time if clock else workday.start
    earliest = now.date() + timedelta(days=datetime.combine(now, hour) <= now)
    start = phrase.first_day.on_or_after(now.date()) if phrase.first_day else now.date()
    is_dated = isinstance(phrase.first_day, Day) and phrase.first_day.ahead is None
    # A start in the past stays there, to be refused as any past time is.
    first = _first_day(phrase, repeat, start if is_dated or start != now.date() else earliest)
    if is_dated and first != start:
        message = _("This series has nothing on %(start)s. Start it on %(first)s.")
        raise Invalid(message % {"start": start, "first": first}, code="bad_repeat")
    parts = [
        f"FREQ={repeat.frequency}",
        repeat.interval > 1 and f"INTERVAL={repeat.interval}",
        repeat.days,
        repeat.count and f"COUNT={repeat.count}",
        repeat.until and f"UNTIL={repeat.until.on_or_after(first):%Y%m%d}",
    ]
    return datetime.combine(first, hour), ";".join(str(part) for part in parts if part)


def _first_day(phrase: Phrase, repeat: Repeat, earliest: date) -> date:
    """Intervals are counted from it, so "every other Friday" begins on the coming one."""
    if phrase.day:
        if repeat.frequency != "YEARLY" or phrase.day.month is None:
            raise misfit(phrase.day.typed, phrase.text)
        return phrase.day.on_or_after(earliest)
    rule, day = parse_rule(f"FREQ={repeat.frequency};{repeat.days}"), earliest
    while not rule.falls_on(day, earliest):
        day += timedelta(days=1)
    return day
