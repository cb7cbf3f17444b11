"""Messages as a team writes them: most plain, some formatted, some replies, some with a mention."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from chat.models import User

WORDS = (  # noqa: SIM905
    "the a to and is we it for on that will can please today tomorrow after before meeting release "
    "build test review customer invoice report ferry harbour schedule problem fixed waiting thanks "
    "looks good again еще сегодня завтра отчёт встреча готово спасибо"
).split()
FORMATS = ["**{}**", "`{}`", "_{}_", "https://example.com/{}", "[{}](https://example.com/a)"]
BLOCKS = ["\n- {0}\n- {0} again", "\n```python\nprint({0!r})\n```", "\n> {0}"]
FORMATTED, WITH_BLOCK, REPLIES, MENTIONING = 0.2, 0.05, 0.1, 0.1
MIX = "20% formatted, 5% with a list, quote or code, 10% replies, 10% mentions"


class Said(NamedTuple):
    text: str
    is_reply: bool
    mentioned: User | None


def say(chance: Random, team: Sequence[User]) -> Said:
    """No two are alike, so that no cache knows a message before it was first shown."""
    words = [*chance.choices(WORDS, k=chance.randint(3, 25)), f"no. {chance.randrange(10**9)}"]
    if chance.random() < FORMATTED:
        words[1] = chance.choice(FORMATS).format(words[1])
    if chance.random() < WITH_BLOCK:
        words[-1] += chance.choice(BLOCKS).format(words[0])
    mentioned = chance.choice(team) if chance.random() < MENTIONING else None
    greeting = [f"@{mentioned.username}"] if mentioned else []
    return Said(" ".join([*greeting, *words]), chance.random() < REPLIES, mentioned)
