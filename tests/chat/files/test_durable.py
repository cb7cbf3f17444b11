import os

import pytest

from chat.files.durable import BYTES_PER_SYNC, new_file


def test_the_content_is_synced_and_then_the_name(tmp_path, monkeypatch):
    path, synced = tmp_path / "copy", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))

    with new_file(path) as file:
        file.write(b"whole")

    assert synced == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"whole", 0o600)


@pytest.mark.parametrize("piece", [1000, 70_000, 4 * BYTES_PER_SYNC])
def test_a_large_file_is_synced_in_steps(tmp_path, monkeypatch, piece):
    content, sizes = os.urandom(3 * BYTES_PER_SYNC + 5), []
    monkeypatch.setattr(os, "fsync", lambda fd: sizes.append(os.fstat(fd).st_size))

    with new_file(tmp_path / "copy") as file:
        for start in range(0, len(content), piece):
            file.write(content[start : start + piece])

    assert sizes[:-1] == [BYTES_PER_SYNC, 2 * BYTES_PER_SYNC, 3 * BYTES_PER_SYNC, len(content)]
    assert (tmp_path / "copy").read_bytes() == content


def test_a_failure_leaves_nothing(tmp_path):
    with pytest.raises(TypeError), new_file(tmp_path / "copy") as file:
        file.write("not bytes")

    assert not any(tmp_path.iterdir())
