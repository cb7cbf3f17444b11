"""The names of emoji, as in `:tada:`. They are Slack's, which come from the emoji-data project."""

import re
from functools import cache, lru_cache

import emoji

SHORTCODE = r"(?<![a-zA-Z0-9]):(?P<emoji>[\w+-]+(?:::skin-tone-\d(?:-\d)?)?):"

_SHORTCODE = re.compile(SHORTCODE)
_RETIRED_NAMES = {"simple_smile": "slightly_smiling_face"}
_TONE_2 = ord("\N{EMOJI MODIFIER FITZPATRICK TYPE-1-2}")  # Slack numbers the five tones 2 to 6
_AS_PICTURE = "\N{VARIATION SELECTOR-16}"


@lru_cache(maxsize=4096)
def to_emoji(shortcode: str) -> str:
    """The emoji called `+1` or `wave::skin-tone-3`. An unknown name stays `:name:`."""
    name = shortcode.partition("::skin-tone-")[0]
    known = _toned().get(shortcode) or names().get(_RETIRED_NAMES.get(name, name))
    # GitHub's and Unicode's names, and the emoji that are newer than Slack's list.
    found = known or emoji.emojize(f":{name}:", language="alias")
    return found if known or emoji.is_emoji(found) else f":{shortcode}:"


@lru_cache(maxsize=4096)
def to_shortcode(symbol: str) -> str:
    known = _shortcodes().get(symbol.replace(_AS_PICTURE, ""))
    return known or emoji.demojize(symbol, language="alias").strip(":")


def with_emoji(text: str) -> str:
    return _SHORTCODE.sub(lambda found: to_emoji(found["emoji"]), text)


@cache
def names() -> dict[str, str]:
    """Emoji by name, without skin tones. An emoji's main name comes before its others."""
    from emoji_data_python import emoji_data  # On first use: it reads a megabyte of JSON.

    return {name: each.char for each in emoji_data for name in each.short_names}


@cache
def _toned() -> dict[str, str]:
    from emoji_data_python import emoji_data

    return {
        f"{name}::skin-tone-{_tone_numbers(tones)}": toned.char
        for each in emoji_data
        for name in each.short_names
        for tones, toned in each.skin_variations.items()
    }


def _tone_numbers(code_points: str) -> str:
    return "-".join(str(int(tone, 16) - _TONE_2 + 2) for tone in code_points.split("-"))


@cache
def _shortcodes() -> dict[str, str]:
    named = reversed([*names().items(), *_toned().items()])
    return {symbol.replace(_AS_PICTURE, ""): name for name, symbol in named}
