"""Takes apart what was typed into the search box: words, "phrases", -words and filters."""

import re
from typing import NamedTuple

from django.utils.translation import gettext as _

from chat.errors import Invalid

MAX_LENGTH = 200
FILTERS = ("from", "in", "before", "after", "on", "has", "is")
PART = re.compile(
    rf"""(?P<minus>-(?=[^\W_]|["“„«]))?
         (?:(?P<filter>{"|".join(FILTERS)}):(?P<space>\s*)(?=\S))?
         (?:["“„«](?P<quoted>[^"“”»]+)["“”»]?|(?P<word>\S+))""",
    re.IGNORECASE | re.VERBOSE,
)


class Part(NamedTuple):
    value: str
    # Where it stands in the query, with its filter and quotes.
    span: tuple[int, int]
    filter: str = ""
    is_quoted: bool = False
    is_excluded: bool = False
    # A space follows the colon, so it may be prose: "logged in: never".
    is_doubtful: bool = False


def parse(typed: str) -> list[Part]:
    if len(typed) > MAX_LENGTH:
        raise Invalid(_("A search is at most %(limit)d characters.") % {"limit": MAX_LENGTH})
    if not typed.strip():
        raise Invalid(_("Type something to search for."))
    return [
        Part(
            value=found["quoted"] or found["word"],
            span=found.span(),
            filter=(found["filter"] or "").lower(),
            is_quoted=bool(found["quoted"]),
            is_excluded=bool(found["minus"]),
            is_doubtful=bool(found["space"]),
        )
        for found in PART.finditer(typed)
    ]


def replaced(typed: str, span: tuple[int, int], text: str) -> str:
    return typed[: span[0]] + text + typed[span[1] :]
