"""Wall-clock times and the instants that they name."""

from datetime import datetime, tzinfo

from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.storage.clock import EPOCH, MILLISECOND, from_ms


def ceil_ms(moment: datetime) -> int:
    """Rounds up, so that nothing is ever sent before the time that was asked for."""
    return -((EPOCH - moment) // MILLISECOND)


def wall_clock(ms: int, zone: tzinfo) -> datetime:
    return from_ms(ms).astimezone(zone).replace(tzinfo=None, fold=0)


def resolve(moment: datetime, zone: tzinfo) -> int:
    """The one instant that `moment` names; without an offset it is read in `zone`."""
    if moment.tzinfo:
        return ceil_ms(moment)
    first, second = (ceil_ms(moment.replace(tzinfo=zone, fold=fold)) for fold in (0, 1))
    if first == second:
        return first
    names = {"time": f"{moment:%H:%M}", "date": f"{moment:%Y-%m-%d}", "zone": str(zone)}
    if first > second:
        message = _(
            "%(time)s does not exist on %(date)s in %(zone)s: the clocks go forward past it. "
            "Choose another time."
        )
        raise Invalid(message % names, code="time_does_not_exist")
    message = _(
        "%(time)s happens twice on %(date)s in %(zone)s: the clocks go back. "
        "Choose another time, or write %(first)s or %(second)s."
    )
    for name, fold in (("first", 0), ("second", 1)):
        names[name] = moment.replace(tzinfo=zone, fold=fold).isoformat(timespec="minutes")
    raise Invalid(message % names, code="time_ambiguous")
