import pytest

from chat.errors import Invalid, TooLarge
from tests.transfer.exports import as_folder, as_zip
from transfer.sources import archive
from transfer.sources.archive import open_archive


def test_a_folder_gives_nothing_outside_itself(tmp_path):
    as_folder(tmp_path, {"secret": b"no", "export/own": b"yes"})
    (tmp_path / "export/link").symlink_to(tmp_path / "secret")
    with open_archive(tmp_path / "export") as folder:
        assert (folder.names, folder.size("own")) == (["own"], 3)
        for name in ("../secret", str(tmp_path / "secret"), "link", "nul\0", "x" * 5000):
            assert folder.size(name) is None


def test_a_zip_is_never_unpacked(tmp_path):
    path = as_zip(tmp_path / "export.zip", {"../outside": b"x"})
    with open_archive(path) as opened, opened.open("../outside") as member:
        assert member.read() == b"x"
    assert list(tmp_path.iterdir()) == [path]
    assert not (tmp_path.parent / "outside").exists()


def test_the_limits_on_unpacking(tmp_path, settings, monkeypatch):
    path = as_zip(tmp_path / "export.zip", {"users.json": b" " * 2_000_000})
    monkeypatch.setattr(archive, "ALWAYS_SAFE_BYTES", 1000)
    with pytest.raises(TooLarge, match="300 times"), open_archive(path):
        pass
    settings.TIDECHAT_IMPORT_MAX_GB = 0
    with pytest.raises(TooLarge, match="TIDECHAT_IMPORT_MAX_GB"), open_archive(path):
        pass


def test_a_zip_that_was_cut_short(tmp_path):
    path = as_zip(tmp_path / "export.zip", {"users.json": []})
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(Invalid, match="not a zip archive, or is damaged"), open_archive(path):
        pass
