import json
from fnmatch import fnmatch

import pytest

from ops.servers.programs import ALL, PINS, REDIS, Programs, ServerError


def test_a_failed_download_is_one_line_and_is_not_taken_for_done(tmp_path, monkeypatch):
    def fail(self):
        self.prefix.mkdir()
        raise OSError("error sending request\n  caused by: dns error")

    monkeypatch.setattr(Programs, "prefix", tmp_path / "redis")
    monkeypatch.setattr(Programs, "_install", fail)
    for _ in range(2):
        with pytest.raises(ServerError, match=r"fetch Redis.*by: dns error.*set REDIS_URL\.$"):
            Programs("redis", "Redis", ("redis-server",), "REDIS_URL").fetch()


@pytest.mark.parametrize("programs", ALL, ids=lambda one: one.title)
def test_every_server_has_a_pin_within_its_series(programs):
    pins = json.loads(PINS.read_text())["Linux x86_64"][programs.directory]
    for name, series in map(str.split, programs.packages):
        assert fnmatch(pins[name], series), "./run pin --upgrade"


@pytest.mark.parametrize(
    ("server", "library", "is_fetched"),
    [("8.9.0", "3.6.5", 1), ("8.10.0", "3.6.4", 1), ("8.10.0", "3.6.5", 0), ("8.11.0", "3.6.4", 0)],
)
def test_programs_are_raised_to_their_pins_but_never_lowered(
    tmp_path, monkeypatch, server, library, is_fetched
):
    fetches, records = [], tmp_path / "redis" / "conda-meta"
    monkeypatch.setattr(Programs, "prefix", records.parent)
    monkeypatch.setattr(Programs, "pins", lambda _: {"redis-server": "8.10.0", "openssl": "3.6.5"})
    monkeypatch.setattr(Programs, "_install", lambda _: fetches.append(records.exists()))
    records.mkdir(parents=True)
    for name in f"redis-server-{server}-h1_0.json", f"openssl-{library}-h2_0.json", "../.complete":
        (records / name).touch()
    REDIS.fetch()
    assert fetches == [True] * is_fetched
