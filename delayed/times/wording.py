"""A repeat rule in words, in the active language."""

from collections.abc import Sequence
from datetime import date
from zoneinfo import ZoneInfo

from django.utils.formats import date_format
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from delayed.times.rule import Rule, parse_rule

_MONDAY_TO_FRIDAY = frozenset((0, weekday) for weekday in range(5))


def describe(repeat: str, zone: str = "UTC") -> str:
    """`zone` is the series' own, in which an UNTIL in UTC has its date."""
    rule = parse_rule(repeat)
    words = _days(rule)
    if rule.count:
        times = ngettext("%(series)s, %(count)d time", "%(series)s, %(count)d times", rule.count)
        return times % {"series": words, "count": rule.count}
    if rule.until:
        is_far = not date.min.year < rule.until.year < date.max.year
        last = (
            rule.until if is_far or not rule.until.tzinfo else rule.until.astimezone(ZoneInfo(zone))
        )
        return _("%(series)s, until %(day)s") % {"series": words, "day": date_format(last.date())}
    return words


def _days(rule: Rule) -> str:
    every = _every(rule)
    if rule.weekdays == _MONDAY_TO_FRIDAY and rule.interval == 1 and not rule.month_days:
        return _("Every weekday")
    weekdays = sorted(rule.weekdays, key=lambda each: (each[0] < 0, each))
    plain = [_all_of(weekday) for place, weekday in weekdays if not place]
    dates = [_month_day(day) for day in sorted(rule.month_days, key=lambda day: (day < 0, day))]
    placed = [_placed(place, weekday) for place, weekday in weekdays if place]
    if not dates and not placed:
        names = {"every": every, "weekdays": _listed(plain)}
        return _("%(every)s on %(weekdays)s") % names if plain else every
    chosen = placed + ([_("all %(weekdays)s") % {"weekdays": _listed(plain)}] if plain else [])
    if dates and rule.frequency != "MONTHLY":
        dates[-1] = _("%(day)s of each month") % {"day": dates[-1]}
    words = _("%(every)s on %(days)s") % {"every": every, "days": _listed(dates or chosen)}
    if dates and chosen:
        only = _listed(chosen if placed else plain)
        if placed:
            return _("%(series)s, if that is %(days)s") % {"series": words, "days": only}
        return _("%(series)s, but only on %(weekdays)s") % {"series": words, "weekdays": only}
    return words


def _every(rule: Rule) -> str:
    number = rule.interval
    one, several = {
        "DAILY": (_("Every day"), ngettext("Every %(n)d day", "Every %(n)d days", number)),
        "WEEKLY": (_("Every week"), ngettext("Every %(n)d week", "Every %(n)d weeks", number)),
        "MONTHLY": (_("Every month"), ngettext("Every %(n)d month", "Every %(n)d months", number)),
        "YEARLY": (_("Every year"), ngettext("Every %(n)d year", "Every %(n)d years", number)),
    }[rule.frequency]
    return one if number == 1 else several % {"n": number}


def _all_of(weekday: int) -> str:
    return (
        *(_("Mondays"), _("Tuesdays"), _("Wednesdays"), _("Thursdays"), _("Fridays")),
        *(_("Saturdays"), _("Sundays")),
    )[weekday]


def _placed(place: int, weekday: int) -> str:
    """Whole phrases, because in Russian the number agrees with the weekday's gender."""
    last, nth = (
        (_("the last Monday"), _("the %(nth)s Monday")),
        (_("the last Tuesday"), _("the %(nth)s Tuesday")),
        (_("the last Wednesday"), _("the %(nth)s Wednesday")),
        (_("the last Thursday"), _("the %(nth)s Thursday")),
        (_("the last Friday"), _("the %(nth)s Friday")),
        (_("the last Saturday"), _("the %(nth)s Saturday")),
        (_("the last Sunday"), _("the %(nth)s Sunday")),
    )[weekday]
    return last if place == -1 else _counted(nth, place)


def _month_day(day: int) -> str:
    if day == -1:
        return _("the last day")
    return _counted(_("the %(nth)s") if day > 0 else _("the %(nth)s day"), day)


def _counted(template: str, place: int) -> str:
    number = abs(place)
    endings = {1: _("%(n)dst"), 2: _("%(n)dnd"), 3: _("%(n)drd")} if number // 10 != 1 else {}
    words = template % {"nth": endings.get(number % 10, _("%(n)dth")) % {"n": number}}
    return words if place > 0 else _("%(day)s from the end") % {"day": words}


def _listed(items: Sequence[str]) -> str:
    return str(get_text_list(list(items), _("and")))
