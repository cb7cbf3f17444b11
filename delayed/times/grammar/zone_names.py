"""Time zones as people name them: "UTC+3", "MSK", "New York", "по Москве"."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from delayed.times.grammar.refusals import ambiguous, misfit

# What the zone database's own names do not cover. A name that is listed twice is ambiguous.
_OTHER_NAMES = {
    "UTC": "utc|gmt|z|гринвичу",
    "America/New_York": "et|est|edt|eastern|nyc?|boston|washington dc|нью йорку?",
    "America/Chicago": "ct|cst|cdt|central",
    "America/Denver": "mt|mst|mdt|mountain",
    "America/Los_Angeles": "pt|pst|pdt|pacific|la|sf|san francisco|seattle",
    "America/Anchorage": "akst|akdt",
    "America/Halifax": "ast|adt",
    "America/Argentina/Buenos_Aires": "buenos aires",
    "Pacific/Honolulu": "hst",
    "Europe/London": "bst|uk|лондону?",
    "Europe/Dublin": "ist",
    "Europe/Lisbon": "wet",
    "Europe/Berlin": "cet|cest|central european|берлину?",
    "Europe/Athens": "eet|eest",
    "Europe/Kyiv": "киеву?",
    "Europe/Minsk": "минску?",
    "Europe/Kaliningrad": "калининграду?",
    "Europe/Moscow": "msk|мск|москв[аеы]|московск(ое|ому)|спб|питеру?",
    "Europe/Samara": "самар[ае]",
    "Asia/Yekaterinburg": "екб|екатеринбургу?",
    "Asia/Omsk": "омску?",
    "Asia/Novosibirsk": "нск|новосибирску?",
    "Asia/Krasnoyarsk": "красноярску?",
    "Asia/Irkutsk": "иркутску?",
    "Asia/Vladivostok": "владивостоку?",
    "Asia/Almaty": "алматы",
    "Asia/Jerusalem": "ist|idt",
    "Asia/Riyadh": "ast",
    "Asia/Kolkata": "ist|india|(new )?delhi|mumbai|bangalore|bengaluru",
    "Asia/Shanghai": "cst|china|beijing",
    "Asia/Hong_Kong": "hkt",
    "Asia/Singapore": "sgt",
    "Asia/Seoul": "kst",
    "Asia/Tokyo": "jst|japan",
    "Australia/Sydney": "aest|aedt",
    "Pacific/Auckland": "nzst|nzdt",
}
_OWN = "my|local|местному|моему"
_CITY = re.compile(r"(?:Africa|America|Asia|Atlantic|Australia|Europe|Pacific)/([\w-]+)")
# Places in the database that more often mean something else.
_ORDINARY_WORDS = {
    "act",
    "easter",
    "midway",
    "north",
    "resolute",
    "south",
    "virgin",
    "wake",
    "west",
}
_OFFSET = re.compile(
    r"""
    (?: (?:\bпо\ )? (?<![^\W\d])(?<!/)(?P<base>utc|gmt|msk|мск)\ ?
      # Without a name it must not be the end of a range, as in 9:00-10:00.
      | (?:(?<=:\d\d)|(?<=[ap]m)) (?=(?:\ ?\+\d|\ -0)\d:?\d\d)\ ? )
    (?P<sign>[+−-])\ ?(?P<hours>0?\d|1[0-4])(?::?(?P<minutes>[0-5]\d))?(?![\d:.])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_MOSCOW_OFFSET = timedelta(hours=3)


@dataclass(frozen=True)
class NamedZone:
    zone: tzinfo
    typed: str
    place: range
    """Where it stands in the phrase."""

    def require_in_season(self, moment: datetime) -> None:
        """In July, EST may mean New York's clocks or an hour later."""
        names = {moment.replace(month=m, day=1, tzinfo=self.zone).tzname(): m for m in (1, 7)}
        meant = next((m for name, m in names.items() if name in self.typed.upper().split()), None)
        if meant and (offset := self._offset(moment.replace(month=meant, day=1))) != self._offset(
            moment
        ):
            raise ambiguous(self.typed, [str(self.zone), str(timezone(offset))])

    def _offset(self, moment: datetime) -> timedelta:
        return self.zone.utcoffset(moment) or timedelta()


def read_zone(text: str, own: ZoneInfo) -> NamedZone | None:
    if found := _OFFSET.search(text):
        offset = timedelta(hours=int(found["hours"]), minutes=int(found["minutes"] or 0))
        offset = offset if found["sign"] == "+" else -offset
        offset += _MOSCOW_OFFSET * ((found["base"] or "").lower() in {"msk", "мск"})
        return NamedZone(timezone(offset), found[0].strip(), range(*found.span()))
    words = list(re.finditer(r"[^\W\d]+(?:/[^\W\d]+)*", text))
    for length in (3, 2, 1):
        for first, last in zip(words, words[length - 1 :], strict=False):
            if zones := _zones_called(text[first.start() : last.end()], own):
                return _named(text, first.start(), last.end(), zones, own)
    return None


def for_a_series(named: NamedZone, text: str) -> ZoneInfo:
    """A series stores its zone by name, and only whole hours from UTC have one."""
    if isinstance(named.zone, ZoneInfo):
        return named.zone
    hours, rest = divmod(named.zone.utcoffset(None) or timedelta(), timedelta(hours=1))
    if rest or not -12 <= hours <= 14:
        raise misfit(named.typed, text)
    return ZoneInfo(f"Etc/GMT{-hours:+}")


def _named(text: str, start: int, end: int, zones: list[str], own: ZoneInfo) -> NamedZone:
    typed = text[start:end]
    if len(zones) > 1 and own.key not in zones:
        raise ambiguous(typed, zones)
    before = re.sub(r"(?i)(\b(in|по)( времени)? |\()$", "", text[:start])
    after = re.sub(r"(?i)^( (time ?zone|time|времени|время)\b)?\)?", "", text[end:])
    zone = own if own.key in zones else ZoneInfo(zones[0])
    return NamedZone(zone, typed, range(len(before), len(text) - len(after)))


def _zones_called(typed: str, own: ZoneInfo) -> list[str]:
    name = _plain(typed)
    if re.fullmatch(_OWN, name):
        return [own.key]
    listed = [zone for zone, names in _OTHER_NAMES.items() if re.fullmatch(names, name)]
    return listed or ([_database()[name]] if name in _database() else [])


@cache
def _database() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    cities = {_plain(city[1]): zone for zone in zones if (city := _CITY.fullmatch(zone))}
    named = {city: zone for city, zone in cities.items() if city not in _ORDINARY_WORDS}
    return named | {_plain(zone): zone for zone in zones}


def _plain(name: str) -> str:
    return re.sub("[_-]", " ", name.lower())
