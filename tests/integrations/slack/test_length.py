import pytest

from integrations.slack.length import MAX_TEXT, within_limit
from tests.rendering import rendered

NOTE = "[Cut here: the message was longer than 40000 characters.]"


def test_what_fits_is_left_alone():
    assert within_limit("x" * MAX_TEXT) == "x" * MAX_TEXT


@pytest.mark.parametrize("start", ["", "```\n", "````python\n```\n", "> ```\n> "])
def test_the_note_is_never_swallowed_by_what_was_cut(start):
    cut = within_limit(start + "x" * 50_000)
    assert MAX_TEXT - 10 < len(cut) <= MAX_TEXT
    assert rendered(cut).endswith(f"{NOTE}</p>")
