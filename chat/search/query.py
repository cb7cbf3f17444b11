"""What was typed into the search box: words, "a phrase", from:anna and in:general."""

import re
from dataclasses import dataclass, field
from typing import Self

from django.utils.translation import gettext as _

from chat.errors import Invalid

MAX_LENGTH = 200
PART = re.compile(r'(?:(from|in):)?(?:"([^"]+)"|(\S+))', re.IGNORECASE)


@dataclass
class Query:
    words: list[str] = field(default_factory=list)
    authors: list[str] = field(default_factory=list)
    places: list[str] = field(default_factory=list)

    @classmethod
    def parse(cls, typed: str) -> Self:
        if len(typed) > MAX_LENGTH:
            raise Invalid(_("A search is at most %(limit)d characters.") % {"limit": MAX_LENGTH})
        if not typed.strip():
            raise Invalid(_("Type something to search for."))
        query = cls()
        lists = {"": query.words, "from": query.authors, "in": query.places}
        for prefix, phrase, word in PART.findall(typed):
            lists[prefix.lower()].append(phrase or word)
        return query
