from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from ops.data_dir import create_private, kept_secret


def test_a_directory_that_others_could_read_is_closed(tmp_path):
    tmp_path.chmod(0o755)
    create_private(tmp_path)
    assert tmp_path.stat().st_mode & 0o777 == 0o700


def test_a_file_in_its_place_is_named(tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(ImproperlyConfigured, match=r"Cannot keep data in .*data: File exists"):
        create_private(tmp_path / "data")


def test_starts_at_the_same_moment_share_one_private_secret(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        (secret,) = set(pool.map(kept_secret, [tmp_path / "key"] * 8))
    assert len(secret) >= 50
    assert (tmp_path / "key").stat().st_mode & 0o777 == 0o600
