import pytest
from hypothesis import given
from hypothesis import strategies as st

from chat.history.record import Attachment, Body, Kind, Record, UnknownFormat
from tests.properties import seeded

STORED = bytes.fromhex(
    "0101000001a3185c500000000007"
    "85a174a26869a17203a16d9109a1669196a26964a5612e706e6705a9696d6167652f706e670201"
    "a17881a4f09f918d9109"
)


def test_format_1_is_read_and_written_byte_for_byte():
    file = Attachment("id", "a.png", 5, "image/png", 2, 1)
    body = Body(text="hi", reply_to=3, mentions=[9], files=[file], reactions={"👍": [9]})
    record = Record(Kind.TEXT, 1_800_000_000_000, 7, body)

    assert Record.decode(STORED) == record
    assert record.encode() == STORED


def test_a_newer_format_is_refused_by_name():
    with pytest.raises(UnknownFormat, match="Upgrade Tidechat"):
        Record.decode(b"\x02" + STORED[1:])


ids = st.integers(0, 2**32 - 1)
bodies = st.builds(
    Body,
    text=st.text(),
    reply_to=st.none() | ids,
    reactions=st.dictionaries(st.text(), st.lists(ids)),
    params=st.dictionaries(st.text(), st.text() | ids),
)


@seeded
@given(st.builds(Record, st.sampled_from(Kind), st.integers(0, 10**14), ids, bodies))
def test_any_record_survives_storing(record):
    assert Record.decode(record.encode()) == record
