"""The form in which text is compared, in messages and in queries alike."""

import re
import threading
import unicodedata
from functools import lru_cache

from Stemmer import Stemmer

from chat.history.record import Body

# Accents, and what stands inside words or marks their formatting: wi-fi, don't, **high**.
IGNORED = re.compile("[\u0300-\u036f\u00ad\u2010\u2011\u2019\u02bc\ufe0f'`*_~\\\\-]")
CYRILLIC = re.compile("[а-я]")
SHORTEST_STEM, LONGEST_WORD = 3, 40

_stemmers = {"english": Stemmer("english", 0), "russian": Stemmer("russian", 0)}
_stemming = threading.Lock()  # A stemmer works in a buffer of its own.


def searched_text(body: Body) -> str:
    if not (body.files or body.author_name):
        return body.text
    return "\n".join([body.text, *(file.name for file in body.files), body.author_name])


def normal(text: str) -> str:
    """Goes letter by letter, so a part of a text stays a part of it."""
    if text.isascii():
        return IGNORED.sub("", text.lower())
    letters = unicodedata.normalize("NFKD", text).casefold()
    return IGNORED.sub("", letters.replace("и\u0306", "й").replace("ı", "i"))


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Repeated in Russian, where one pass takes «причал» for a verb and «причалу» for a noun."""
    with _stemming:
        if not CYRILLIC.match(word) or len(word) > LONGEST_WORD:
            return str(_stemmers["english"].stemWord(word))
        found: str = _stemmers["russian"].stemWord(word)
        while SHORTEST_STEM < len(shorter := _stemmers["russian"].stemWord(found)) < len(found):
            found = shorter
    return found
