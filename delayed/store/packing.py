"""Rows for scripts travel as one msgpack argument, which is much faster than many arguments."""

from msgspec import Raw


def binary(data: bytes) -> Raw:
    """Redis's cmsgpack knows no `bin` type, so bytes go as a `str 32`."""
    return Raw(b"\xdb%b%b" % (len(data).to_bytes(4), data))
