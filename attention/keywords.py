"""Words that notify like a mention. A `*` at the end stands for any ending."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.messages.compose import require_storable

MOST, LONGEST = 50, 60
LETTER = r"[^\W_]"


def tidied(typed: Iterable[str]) -> list[str]:
    """Each item may be a list itself, as people type one."""
    parts = (" ".join(part.split()) for one in typed for part in re.split(r"[,;\n]", one))
    keywords = list({_folded(part): part for part in parts if part}.values())
    if len(keywords) > MOST:
        raise Invalid(_("You can have at most %(limit)d keywords.") % {"limit": MOST})
    for keyword in keywords:
        require_storable(keyword)
        if len(keyword) > LONGEST:
            text = _("A keyword has at most %(limit)d characters. Separate them with commas.")
            raise Invalid(text % {"limit": LONGEST})
        if "*" in keyword.rstrip("*") or not keyword.rstrip("* "):
            text = _("“%(keyword)s”: a * can only follow the beginning of a word.")
            raise Invalid(text % {"keyword": keyword})
    return keywords


def occur_in(text: str, keywords: tuple[str, ...]) -> bool:
    return bool(keywords and _pattern(keywords).search(_folded(text)))


@lru_cache(maxsize=8192)
def _pattern(keywords: tuple[str, ...]) -> re.Pattern[str]:
    def one(keyword: str) -> str:
        words = r"\s+".join(map(re.escape, _folded(keyword).rstrip("*").split()))
        return words if keyword.endswith("*") else rf"{words}(?!{LETTER})"

    return re.compile(rf"(?<!{LETTER})(?:{'|'.join(map(one, keywords))})")


@lru_cache(maxsize=1024)
def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")
