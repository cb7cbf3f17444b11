import io

import pytest

from transfer.sources.json_stream import JsonFile


@pytest.mark.parametrize("size", range(1, 8))
def test_telegrams_escapes_become_jsons_wherever_a_piece_ends(size):
    padding = "a" * 4090
    file = JsonFile(io.StringIO(padding + r'"\x1B[0m \\x1B \\\x00 \n"' * 30), None)
    read = b"".join(iter(lambda: file.read(size), b"")).decode()
    assert read == padding + r'"\u001B[0m \\x1B \\\u0000 \n"' * 30
