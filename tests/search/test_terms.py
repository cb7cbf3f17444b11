import pytest
from hypothesis import given
from hypothesis import strategies as st

from search.highlight import MARKED_CHARACTERS, MOST_MARKS, highlighted
from search.terms import Phrase, Word, is_in
from search.text import normal
from tests.properties import seeded

letters = st.text("aAiIıİеЕёЁйрРпПσςΣßẞſǅⱥȺ𐐀𐐨🌊-]^\\?", min_size=1, max_size=6) | st.text(
    st.characters(exclude_categories=["M", "C", "Z"]), min_size=1
)


@seeded
@given(word=letters, around=st.text("aи я"), recase=st.sampled_from([str, str.upper, str.lower]))
def test_a_part_of_a_text_is_found_in_any_case_and_the_index_is_asked_for_no_more(
    word, around, recase
):
    text = normal(around + recase(word) + around)

    for term in Word(word), Phrase(word):
        assert is_in(term, text)
        assert all(part in text for part in term.fragments[0])


@pytest.mark.parametrize(
    "forms",
    [
        "company companies",
        "hope hoping hoped",
        "deploy deployed deploying deploys",
        "run running",
        "причал причала причалу причалом",
        "отчёт отчеты отчётов",
        "новый новая новому",
    ],
)
def test_each_form_finds_every_other(forms):
    for typed in forms.split():
        assert all(is_in(Word(typed), normal(f"a {form}.")) for form in forms.split()), typed


@pytest.mark.parametrize(
    ("html", "term", "expected"),
    [
        ("<p>в Субботу!</p>", Word("суббота"), "<p>в <mark>Субботу</mark>!</p>"),
        ("<p>Wi-Fi, Café</p>", Word("wifi"), "<p><mark>Wi-Fi</mark>, Café</p>"),
        ("<p>Straße &lt;b&gt;</p>", Word("strasse"), "<p><mark>Straße</mark> &lt;b&gt;</p>"),
        (
            "<p><em>high</em> tide</p>",
            Phrase("high tide"),
            "<p><em><mark>high</mark></em><mark> tide</mark></p>",
        ),
    ],
)
def test_the_form_that_matched_is_marked(html, term, expected):
    assert highlighted(html, [term]) == expected


def test_marks_are_limited():
    assert highlighted("a " * 5000, [Word("a")]).count("<mark>") == MOST_MARKS


@pytest.mark.parametrize("before", [MARKED_CHARACTERS - 3, MARKED_CHARACTERS, 99_000])
def test_a_word_far_into_a_long_message_is_marked(before):
    start = "ß" * before
    assert highlighted(f"<p>{start} Ёлка!</p>", [Word("елка")]) == (
        f"<p>{start} <mark>Ёлка</mark>!</p>"
    )
