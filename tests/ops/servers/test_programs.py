import pytest

from ops.servers.programs import Programs, ServerError


def test_a_failed_download_is_one_line_and_is_not_taken_for_done(tmp_path, monkeypatch):
    def fail(self):
        self.prefix.mkdir()
        raise OSError("error sending request\n  caused by: dns error")

    monkeypatch.setattr(Programs, "prefix", tmp_path / "redis")
    monkeypatch.setattr(Programs, "_install", fail)
    for _ in range(2):
        with pytest.raises(ServerError, match=r"fetch Redis.*by: dns error.*set REDIS_URL\.$"):
            Programs("redis", "Redis", ("redis-server",), "REDIS_URL").fetch()
