"""The private Redis on a disk that is really full."""

import os

import pytest

from chat.disk import MEGABYTE
from ops.servers import keeper, news, reserve
from ops.servers.redis import Redis
from ops.servers.server import START_MARK, ServerError
from tests.fixtures.install import Install
from tests.fixtures.waiting import wait_until
from tests.ops.small_disk import fill, small_disk


@pytest.fixture
def cramped(tmp_path):
    with small_disk(tmp_path / "disk", 230) as disk:
        install = Install(disk / "data")
        install.disk, install.server = disk, Redis(install.data_dir)
        try:
            install.start("redis")
            wait_until(lambda: reserve.left(install.server.file_in_use()) > 30 * MEGABYTE)
            yield install
        finally:
            install.destroy()


def test_it_writes_and_restarts_with_no_byte_free(cramped):
    fill(cramped.disk)
    cramped.redis().set("login", bytes(MEGABYTE))
    cramped.restart("redis")
    assert cramped.redis().append("login", "!") == MEGABYTE + 1


def test_its_log_is_rewritten_only_while_there_is_room(cramped):
    def may_rewrite():
        return cramped.redis().config_get("auto-aof-rewrite-percentage").popitem()[1] != "0"

    wait_until(may_rewrite)
    filler = fill(cramped.disk, leaving=100 * MEGABYTE)
    wait_until(lambda: not may_rewrite())
    filler.unlink()
    wait_until(may_rewrite)


def test_with_its_reserve_used_up_it_waits_for_room(cramped):
    said = news.Reader(cramped.server.run_dir)
    news.tell(cramped.server.run_dir, "so that the log has a block to write to")
    filler, file = fill(cramped.disk), cramped.server.file_in_use()
    with cramped.frozen("supervisor"):  # or it would take the room back
        os.truncate(file, file.stat().st_size)
        fill(cramped.disk)
    with pytest.raises(ServerError, match=r"the disk that holds .* is full"):
        cramped.restart("redis")
    wait_until(lambda: any("is full" in line for line in said.new_lines()))
    assert cramped.server.log.read_text().count("Server initialized") == 1

    filler.unlink()
    wait_until(cramped.server.answers, timeout=60 + keeper.FAILING_RESTART_SECONDS)
    assert cramped.server.log.read_text().count(START_MARK) <= 5
