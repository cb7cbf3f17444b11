"""Clients work while every part of a running install fails. See docs/install.md for longer."""

import os
import random
import shutil
import time

import httpx
import pytest

from chat.disk import MEGABYTE, free_bytes
from ops.servers.redis import Redis
from tests.fixtures.install import Install
from tests.fixtures.waiting import wait_until
from tests.ops.fault_clients import Client
from tests.ops.servers.test_redis_tail import WRITE
from tests.ops.serving.running import children_of, is_healthy, serve
from tests.ops.small_disk import fill, small_disk
from tests.ops.traffic import PASSWORD, sign_up, traffic

KILLS = int(os.environ.get("TIDECHAT_TEST_KILLS", "6"))
SEED = int(os.environ.get("TIDECHAT_TEST_SEED", "1"))
VICTIMS = ["serve_worker", "deliver_delayed", "redis", "mysql"]
PRIVATE_SERVERS = {"DATABASE_URL": "", "REDIS_URL": ""}
PATIENTLY = {"trust_env": False, "timeout": 60}


def kill(victim, install, process, chance):
    if victim in ("redis", "mysql"):
        with install.down(victim):
            time.sleep(chance.uniform(0, 1))
    else:
        chance.choice(wait_until(lambda: children_of(process, victim))).kill()


def health(process):
    answer = httpx.get(f"{process.url}/healthz", **PATIENTLY)
    assert answer.status_code == 503
    return {name: text for name, text in answer.json().items() if text != "ok"}


@pytest.mark.timeout(300 + 60 * KILLS)
def test_nothing_acknowledged_is_lost_or_repeated(install):
    chance = random.Random(SEED)
    process = serve(install, "--workers", 2)
    victims = [victim for _ in range(KILLS) for victim in chance.sample(VICTIMS, len(VICTIMS))]
    with traffic(process, SEED) as let_everyone_work:
        for victim in victims[:KILLS]:
            let_everyone_work(chance.randint(5, 15))
            kill(victim, install, process, chance)
    install.manage("doctor")


@pytest.mark.timeout(600)
def test_the_site_serves_through_a_power_cut_and_frozen_stores(install):
    process = serve(install, env=PRIVATE_SERVERS)
    dana = Client(process.url, sign_up(process.url, "dana"))
    with traffic(process, SEED) as let_everyone_work:
        let_everyone_work()
        with install.down("redis"), Redis(install.data_dir).file_in_use().open("ab") as file:
            file.write(WRITE[:-20] + bytes(4096))
        process.wait_for(lambda: "ended in an unfinished write" in process.err)

        let_everyone_work()
        with install.frozen("mysql"):
            assert "MySQL is not available" in health(process)["mysql"]
            page = httpx.get(f"{process.url}/api/v1/chats", headers=dana.headers, **PATIENTLY)
            assert page.status_code == 503 and "MySQL is not available" in page.text
        let_everyone_work()
        with install.frozen("redis"):
            assert "Redis is not available" in health(process)["redis"]
        let_everyone_work()
        install.restart("redis")
    install.manage("doctor")


@pytest.fixture
def on_small_disk(migrated_mysql, tmp_path):
    with small_disk(tmp_path / "disk", 600) as disk:
        shutil.copytree(migrated_mysql, disk / "data" / "mysql")
        install = Install(disk / "data")
        try:
            yield install.start()
        finally:
            install.destroy()


@pytest.mark.timeout(600)
def test_on_a_full_disk_people_log_in_read_and_delete(on_small_disk):
    install, disk = on_small_disk, on_small_disk.data_dir.parent
    process = serve(install, env=PRIVATE_SERVERS)
    dana = Client(process.url, sign_up(process.url, "dana"))
    chat = f"/chats/{dana.insist('POST', '/chats', {'kind': 'channel', 'title': 'd'})['id']}"
    seq = dana.insist("POST", f"{chat}/messages", {"text": "to be deleted"})["seq"]
    spare = install.data_dir / "run" / "spare-room"
    assert spare.stat().st_blocks > 0
    servers = [install.pid("redis"), install.pid("mysql")]

    def is_refused(response):
        error = response.json().get("error", {})
        return error.get("code") == "storage_full" and "disk" in error["message"]

    with traffic(process, SEED) as let_everyone_work:
        filler = fill(disk, leaving=210 * MEGABYTE)
        let_everyone_work()
        assert is_refused(dana.http.post(f"{chat}/files", files={"file": bytes(20 * MEGABYTE)}))

        fill(disk)
        wait_until(lambda: not spare.exists())
        fill(disk)  # a program that goes on writing takes that as well
        assert free_bytes(disk) < MEGABYTE
        assert is_refused(dana.http.post(f"{chat}/messages", json={"text": "more"}))
        assert list(health(process)) == ["disk"]
        assert f"The disk that holds {install.data_dir} is full" in process.err

        with httpx.Client(base_url=process.url, **PATIENTLY) as browser:
            form = {"csrfmiddlewaretoken": browser.get("/login").cookies["csrftoken"]}
            browser.post("/login", data=form | {"username": "dana", "password": PASSWORD})
            assert "to be deleted" in browser.get(f"/api/v1{chat}/messages").text
        dana.http.delete(f"{chat}/messages/{seq}").raise_for_status()
        assert "to be deleted" not in dana.http.get(f"{chat}/messages").raise_for_status().text

        filler.unlink()
        wait_until(lambda: is_healthy(process.url))
    assert [install.pid("redis"), install.pid("mysql")] == servers
    install.manage("doctor")
