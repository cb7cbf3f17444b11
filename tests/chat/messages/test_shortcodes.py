import pytest
from emoji_data_python import emoji_data

from chat.messages.shortcodes import names, to_emoji, to_shortcode


def test_every_name_that_slack_has_gives_its_emoji_and_back():
    assert len(emoji_data) > 1800
    for each in emoji_data:
        assert {to_emoji(name) for name in each.short_names} == {each.char}
        assert to_shortcode(each.char) == each.short_name
        for toned in each.skin_variations.values():
            assert to_emoji(to_shortcode(toned.char)) == toned.char


@pytest.mark.parametrize(
    ("name", "symbol"),
    [
        ("egg", "🥚"),
        ("fried_egg", "🍳"),
        ("+1::skin-tone-6", "👍🏿"),
        ("thumbsup::skin-tone-2", "👍🏻"),
        ("handshake::skin-tone-2-6", "🫱🏻\u200d🫲🏿"),
        ("tada::skin-tone-3", "🎉"),
        ("flag-de", "🇩🇪"),
        ("simple_smile", "🙂"),
        ("party_popper", "🎉"),
        ("our-own", ":our-own:"),
    ],
)
def test_names(name, symbol):
    assert to_emoji(name) == symbol


def test_the_list_of_names_has_no_skin_tones():
    assert names()["wave"] == "👋"
    assert not any("::" in name for name in names())
