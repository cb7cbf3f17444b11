import re
import signal
import socket

import httpx
import pytest
from django.core.management import CommandError, call_command

from tests.delayed.schedule import plant
from tests.fixtures.waiting import wait_until
from tests.ops.serving.running import children_of, has_ended, is_healthy, serve
from tests.people import Caller, channel_of


def test_it_serves_delivers_backs_up_restarts_and_stops(commands, tmp_path):
    anna = Caller()
    chat = channel_of(anna)
    plant(anna, chat, "on time")
    process = serve(commands, env={"TIDECHAT_BACKUP_DIR": str(tmp_path)})
    link = re.search(rf"{process.url}/setup/\w+", process.out)[0]
    assert httpx.get(link, trust_env=False, timeout=60).status_code == 200
    process.wait_for(lambda: anna.texts(chat) == ["on time"] and any(tmp_path.glob("*.zip")))

    (worker,) = children_of(process, "serve_worker")
    worker.kill()
    process.wait_for(lambda: has_ended(worker) and is_healthy(process.url))
    assert "serve_worker ended with status -9" in process.err

    family = children_of(process, "serve_worker") + children_of(process, "deliver_delayed")
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == 0
    assert [has_ended(child) for child in family] == [True, True]
    assert "Traceback" not in process.err


def test_the_workers_of_a_killed_serve_end_too(commands):
    process = serve(commands, "--no-cron", "--workers", 2)
    workers = children_of(process, "serve_worker")
    assert (len(workers), children_of(process, "deliver_delayed")) == (2, [])
    process.kill()
    wait_until(lambda: all(map(has_ended, workers)))


def test_a_busy_port_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(CommandError, match=rf"^Port {port} on 127.0.0.1 is already in use"):
            call_command("serve", port=port)
