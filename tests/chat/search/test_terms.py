from hypothesis import given
from hypothesis import strategies as st

from chat.search.terms import Terms
from tests.properties import seeded

letters = st.text("aAiIıİеЕёЁрРпПσςΣßẞſǅⱥȺ𐐀𐐨🌊-]^\\ ", min_size=1, max_size=6) | st.text(min_size=1)


@seeded
@given(word=letters, before=st.text(), recase=st.sampled_from([str, str.upper, str.lower]))
def test_the_quick_look_never_rules_out_a_match(word, before, recase):
    terms, text = Terms([word]), before + recase(word)

    assert terms.all_in(before + word)
    assert terms.may_be_in(text.encode()) or not terms.all_in(text)
