"""Which emoji there are to react with."""

from functools import cache

import emoji
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.errors import Invalid

VARIATION_SELECTOR = "\ufe0f"


class Emoji(TypedDict):
    emoji: str
    name: str


def check(typed: str) -> None:
    if not emoji.is_emoji(typed):
        raise Invalid(_("A reaction is one emoji."), code="not_an_emoji")


def spelling_in_use(typed: str, reactions: dict[str, list[int]]) -> str:
    """Keyboards differ on whether ❤ takes a variation selector; it is one reaction either way."""
    bare = typed.replace(VARIATION_SELECTOR, "")
    return next((used for used in reactions if used.replace(VARIATION_SELECTOR, "") == bare), typed)


@cache
def catalogue() -> list[Emoji]:
    """For the picker: without skin tones, and without those too new for most fonts."""
    return [
        Emoji(emoji=character, name=data["en"].strip(":").replace("_", " "))
        for character, data in emoji.EMOJI_DATA.items()
        if data["status"] == emoji.STATUS["fully_qualified"]
        and data["E"] <= 14
        and "skin_tone" not in data["en"]
    ]
