"""A Slack `ts` is both a message's time and its id. We hold it as whole microseconds."""

from decimal import Decimal, InvalidOperation

from transfer.sources.common_form import LATEST_MS


def parse(ts: str | float) -> int:
    try:
        seconds = Decimal(str(ts))
        if 0 <= seconds < LATEST_MS // 1000:
            return int(seconds * 1_000_000)
    except InvalidOperation:
        pass
    raise ValueError("`ts` is not a time")


def spell(microseconds: int) -> str:
    return f"{microseconds // 1_000_000}.{microseconds % 1_000_000:06}"
