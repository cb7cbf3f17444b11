from datetime import datetime

import pytest
from msgspec import msgpack

from chat.history.record import Body
from delayed.store.entry import Damaged, Failure, ScheduleEntry, decode
from delayed.times.series import Series

FORMAT_1 = (
    b"\x01\x00\x00\x00\x03\x88\xa1c\x07\xa1a\x02\xa1d\xcf\x00\x00\x01\xa3\x18\x5c\x50\x00"
    b"\xa1b\x81\xa1t\xa2hi\xa1s\x94\xaaFREQ=DAILY\xa3UTC\xb32027-01-15T08:00:00\x02"
    b"\xa1p\xc3\xa1f\xa4held\xa1r\xc3"
)


def test_format_1_never_changes():
    entry = ScheduleEntry(
        id="x",
        stamp=FORMAT_1[:5],
        chat_id=7,
        author_id=2,
        due_ms=1_800_000_000_000,
        body=Body(text="hi"),
        series=Series("FREQ=DAILY", "UTC", datetime.fromisoformat("2027-01-15T08:00"), 2),
        paused=True,
        failure=Failure.HELD,
        without_author=True,
    )
    # The same map: msgspec gives a struct of over 15 fields the longer of msgpack's headers.
    written = FORMAT_1.replace(b"\xa1b\x81", b"\xa1b\xde\x00\x01")
    assert (entry.encode(), entry.version) == (written, 3)
    assert msgpack.decode(written[5:]) == msgpack.decode(FORMAT_1[5:])
    assert decode(b"x", FORMAT_1) == decode(b"x", written) == entry


@pytest.mark.parametrize(
    "stored",
    [
        None,
        b"",
        b"\x01",
        FORMAT_1[:-3],
        b"\x02" + FORMAT_1[1:],
        FORMAT_1.replace(b"DAILY", b"NEVER"),
        FORMAT_1.replace(b"a\x02", b"a\x00"),
        FORMAT_1.replace(b"UTC", b"XYZ"),
        FORMAT_1.replace(b"hi", b"\xff\xfe"),
        FORMAT_1.replace(b"2027", b"9999"),
    ],
)
def test_whatever_cannot_be_delivered_is_damaged(stored):
    with pytest.raises(Damaged):
        decode(b"x", stored)
