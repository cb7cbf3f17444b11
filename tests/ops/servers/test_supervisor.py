import sys

import pytest

from ops.servers import lease
from ops.servers.server import ServerError
from tests.fixtures.install import Install
from tests.fixtures.waiting import wait_until

HOLD = """
import pathlib, sys, time
from ops.servers import lease
lease.hold(pathlib.Path(sys.argv[1]), ["redis"])
print("up")
time.sleep(600)
"""


@pytest.fixture
def bare(tmp_path):
    """Its path is too long for a unix socket."""
    install = Install(tmp_path / ("a long name " * 9).strip())
    yield install
    install.destroy()


def test_servers_run_until_their_last_user_is_killed(bare):
    first, second = (bare.popen([sys.executable, "-c", HOLD, bare.data_dir]) for _ in range(2))
    for holder in first, second:
        holder.wait_for(lambda holder=holder: "up" in holder.out)
    first.kill_all()
    assert bare.redis().ping()
    second.kill_all()
    wait_until(lambda: not bare.pid("redis") and not bare.pid("supervisor"))


def test_a_killed_server_comes_back_with_every_write(bare):
    bare.start("redis").redis().set("kept", "yes")
    bare.restart("redis")
    assert bare.redis().get("kept") == b"yes"


def test_a_new_supervisor_takes_over_the_running_server(bare):
    running = bare.start("redis").pid("redis")
    bare.kill("supervisor")
    assert bare.start("redis").pid("redis") == running
    lease.release(bare.data_dir)
    wait_until(lambda: not bare.pid("redis"))


def test_a_server_that_cannot_start_says_why(bare):
    folder = bare.data_dir / "redis" / "appendonlydir"
    folder.mkdir(parents=True)
    (folder / "appendonly.aof.manifest").write_text("nonsense\n")
    with pytest.raises(ServerError, match=r"Redis stops as soon as it starts: .*redis\.log"):
        lease.hold(bare.data_dir, ["redis"])
