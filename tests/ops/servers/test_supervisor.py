import shutil
import sys

import psutil
import pytest
import redis

from ops.servers import lease, news
from ops.servers.redis import Redis
from ops.servers.server import FAILED_STARTS, ServerError
from tests.fixtures.install import Install
from tests.fixtures.waiting import wait_until
from tests.ops.serving.running import has_ended

HOLD = """
import pathlib, sys, time
from ops.servers import lease
lease.hold(pathlib.Path(sys.argv[1]), ["redis"])
lease.keep_supervised()
print("up")
time.sleep(600)
"""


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
    with pytest.raises(ServerError, match=r"stops as soon as it starts: .*manifest.*redis\.log"):
        lease.hold(bare.data_dir, ["redis"])


def test_a_server_that_answers_and_then_crashes_is_not_restarted_at_once(bare):
    bare.start("redis")
    psutil.Process(bare.pid("supervisor")).rlimit(psutil.RLIMIT_FSIZE, (100_000, 100_000))
    bare.restart("redis")
    said = news.Reader(bare.data_dir / "run")
    for _ in range(FAILED_STARTS):
        with pytest.raises(redis.ConnectionError):
            bare.start("redis").redis().set("too large", bytes(200_000))
    wait_until(lambda: any("Redis keeps stopping" in line for line in said.new_lines()))
    assert not bare.pid("redis")


def test_a_user_brings_the_servers_back_when_another_service_takes_them_down(bare):
    holder = bare.popen([sys.executable, "-c", HOLD, bare.data_dir])
    holder.wait_for(lambda: "up" in holder.out)
    family = [psutil.Process(bare.pid(name)) for name in ("supervisor", "redis")]
    for process in family:
        process.terminate()
    wait_until(lambda: all(map(has_ended, family)) and Redis(bare.data_dir).answers())


def test_servers_end_when_their_directory_is_deleted_and_spare_a_new_one(install):
    family = [psutil.Process(install.pid(name)) for name in ("supervisor", "redis", "mysql")]
    install.redis().set("old", 1)
    lease.release(install.data_dir)
    shutil.rmtree(install.data_dir)

    afresh = Install(install.data_dir).start("redis")
    wait_until(lambda: all(map(has_ended, family)))
    assert afresh.redis().dbsize() == 0


def test_a_frozen_server_is_left_to_the_command_to_name(commands):
    with commands.frozen("mysql"):
        doctor = commands.manage("doctor", "--json", env={"DATABASE_URL": ""}, check=False)
    errors = [check["text"] for check in doctor.json()["checks"] if check["level"] == "error"]
    assert len(errors) == 1 and errors[0].startswith("MySQL is not available")
