"""JSON that may run to megabytes. One call of the encoder would hold the interpreter throughout."""

from collections.abc import Iterator

from msgspec.json import encode

from chat.turns import in_turns


def encode_in_turns(value: object) -> bytes:
    """The same bytes as `encode` gives."""
    pieces = in_turns(_pieces(value), len)
    return b"".join(pieces)  # A long join lets other threads run.


def _pieces(value: object) -> Iterator[bytes]:
    """What makes a reply large is a list in one of its fields."""
    if not isinstance(value, dict):
        yield encode(value)
        return
    yield b"{"
    for place, (name, field) in enumerate(value.items()):
        if isinstance(field, list) and field:
            yield b"%s%s:[" % (b"," if place else b"", encode(name))
            for number, item in enumerate(field):
                yield b"," + encode(item) if number else encode(item)
            yield b"]"
        else:
            yield b"%s%s:%s" % (b"," if place else b"", encode(name), encode(field))
    yield b"}"
