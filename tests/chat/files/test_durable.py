import os

import pytest

from chat.files.durable import new_file


def test_the_content_is_synced_and_then_the_name(tmp_path, monkeypatch):
    path, synced = tmp_path / "copy", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))

    with new_file(path) as file:
        file.write(b"whole")

    assert synced == [(path.stat().st_ino, False), (tmp_path.stat().st_ino, True)]
    assert (path.read_bytes(), path.stat().st_mode & 0o777) == (b"whole", 0o600)


def test_a_failure_leaves_nothing(tmp_path):
    with pytest.raises(TypeError), new_file(tmp_path / "copy") as file:
        file.write("not bytes")

    assert not any(tmp_path.iterdir())
