import msgspec
from hypothesis import example, given
from hypothesis import strategies as st

from chat.json_text import encode_in_turns
from tests.properties import seeded

values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=12,
)


@seeded
@given(values)
@example({"before": [], "messages": [{"text": "я" * 100_000}] * 5, "after": [1]})
def test_it_gives_the_bytes_that_one_call_would(value):
    assert encode_in_turns(value) == msgspec.json.encode(value)
