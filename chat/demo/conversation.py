"""Believable talk: short exchanges, in office hours, over past months."""

from collections.abc import Iterator, Sequence
from datetime import datetime, timedelta
from itertools import islice
from random import Random
from typing import NamedTuple

from chat.demo.phrases import EXCHANGES, WORDS

TYPING_SECONDS = (5, 150)


class Line(NamedTuple):
    author: str
    sent_at: datetime
    text: str


def converse(
    random: Random, usernames: Sequence[str], count: int, days: int, until: datetime
) -> list[Line]:
    """Exactly `count` lines, oldest first, from the `days` whole days before `until`."""
    exchanges: list[list[tuple[str, str]]] = []
    missing, topic = count, 0
    while missing:
        topic = (topic + random.randrange(1, len(EXCHANGES))) % len(EXCHANGES)  # Never the same.
        exchanges.append(list(islice(_exchange(random, topic, usernames), missing)))
        missing -= len(exchanges[-1])

    midnight = until.replace(hour=0, minute=0, second=0, microsecond=0)
    dates = [midnight - timedelta(days=back) for back in range(1, days + 1)]
    busyness = [1 if date.weekday() >= 5 else 8 for date in dates]
    starts = sorted(
        date + timedelta(hours=random.uniform(8, 18))
        for date in random.choices(dates, busyness, k=len(exchanges))
    )

    lines = []
    for exchange, start, following in zip(exchanges, starts, [*starts[1:], until], strict=True):
        # Talk speeds up rather than run into the next exchange.
        longest_pause = (following - start) / len(exchange)
        moment = start
        for author, text in exchange:
            lines.append(Line(author, moment, text))
            moment += min(timedelta(seconds=random.uniform(*TYPING_SECONDS)), longest_pause * 0.9)
    return lines


def _exchange(random: Random, topic: int, usernames: Sequence[str]) -> Iterator[tuple[str, str]]:
    speakers = (random.sample(usernames, min(3, len(usernames))) * 3)[:3]
    words = {name: random.choice(choices) for name, choices in WORDS.items()}
    words |= {role: f"@{name}" for role, name in zip("abc", speakers, strict=True)}
    for speaker, wordings in EXCHANGES[topic]:
        yield speakers[speaker], random.choice(wordings).format_map(words)
