"""Slack's names for emoji."""

import re
from functools import lru_cache

import emoji

SHORTCODE = r"(?<![a-zA-Z0-9]):(?P<emoji>[\w+-]+(?:::skin-tone-\d)?):"

# Common names that the emoji library spells otherwise.
_OTHER_NAMES = {
    "simple_smile": "slightly_smiling_face",
    "the_horns": "sign_of_the_horns",
    "spock-hand": "vulcan_salute",
    "face_palm": "person_facepalming",
}
_FIRST_TONE = ord("\N{EMOJI MODIFIER FITZPATRICK TYPE-1-2}")
_TONE = re.compile(f"[{chr(_FIRST_TONE)}-{chr(_FIRST_TONE + 4)}]")
_SLACK_NAMES = {"thumbsup": "+1", "thumbsdown": "-1"}
_FIRST_FLAG_LETTER = ord("\N{REGIONAL INDICATOR SYMBOL LETTER A}")


@lru_cache(maxsize=4096)
def to_emoji(shortcode: str) -> str:
    """The emoji called `+1` or `wave::skin-tone-3`. A workspace's own stays `:name:`."""
    name, _, tone = shortcode.partition("::skin-tone-")
    if country := re.fullmatch(r"flag-([a-z]{2})", name):
        return "".join(chr(_FIRST_FLAG_LETTER + ord(letter) - ord("a")) for letter in country[1])
    spellings = (_OTHER_NAMES.get(name, name), name.replace("-", "_"), name.removeprefix("large_"))
    for spelling in spellings:
        found = emoji.emojize(f":{spelling}:", language="alias")
        if emoji.is_emoji(found):
            return _with_tone(found, tone)
    return f":{shortcode}:"


@lru_cache(maxsize=4096)
def to_shortcode(symbol: str) -> str:
    tones = _TONE.findall(symbol)
    name = emoji.demojize(_TONE.sub("", symbol), language="alias").strip(":")
    name = _SLACK_NAMES.get(name, name)
    return f"{name}::skin-tone-{ord(tones[0]) - _FIRST_TONE + 2}" if tones else name


def with_emoji(text: str) -> str:
    return re.sub(SHORTCODE, lambda found: to_emoji(found["emoji"]), text)


def _with_tone(symbol: str, tone: str) -> str:
    if tone not in {"2", "3", "4", "5", "6"}:
        return symbol
    rest = symbol[1:].removeprefix("\N{VARIATION SELECTOR-16}")
    toned = symbol[0] + chr(_FIRST_TONE + int(tone) - 2) + rest
    return toned if emoji.is_emoji(toned) else symbol
