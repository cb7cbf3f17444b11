from datetime import datetime
from zoneinfo import ZoneInfo

from delayed.times.zones import ceil_ms

BERLIN = ZoneInfo("Europe/Berlin")


def ms(text):
    return ceil_ms(datetime.fromisoformat(text))
