"""People, chats and web servers for the benchmarks."""

import secrets
import sys
import time
from collections.abc import Sequence

import psutil

from benchmarks.harness import Bench, memory_of
from chat.factories import ChatFactory
from chat.identity.credentials import issue_token
from chat.models import User
from chat.rooms.membership import enrol
from ops.servers.server import exchange
from tests.fixtures.install import Process
from tests.fixtures.waiting import free_port

# 100 bytes.
TEXT = (
    "The tide turns at six, so let us meet by the old pier "
    "and see whether the boats are all back by then"
)
IDLE_SHARE = 0.25  # of a core
UVICORN = ["--no-access-log", "--ws", "websockets-sansio", "--ws-per-message-deflate", "false"]


def people(count: int) -> list[User]:
    prefix = secrets.token_hex(3)
    User.objects.bulk_create(User(username=f"{prefix}-{number}") for number in range(count))
    return list(User.objects.filter(username__startswith=f"{prefix}-"))


def bearer(user: User) -> dict[str, str]:
    return {"Authorization": f"Bearer {issue_token(user, 'benchmark')}"}


def channel(members: Sequence[User]) -> int:
    chat = ChatFactory()
    enrol(chat.pk, [user.pk for user in members])
    return chat.pk


def command(bench: Bench, *args: object) -> tuple[Process, float, int]:
    """Runs it to its end. Gives its seconds, start-up included, and its peak memory in bytes."""
    started = time.perf_counter()
    process, peak = bench.install.spawn(*args), 0
    # The kernel's own peak would include what the process was forked from, which is this one.
    watched = psutil.Process(process.pid)
    while process.poll() is None:
        peak = max(peak, watched.memory_info().rss)
        time.sleep(0.01)
    if process.returncode:
        raise RuntimeError(process.err)
    return process, time.perf_counter() - started, peak


class Server:
    def __init__(self, process: Process, port: int) -> None:
        self.process, self.port = process, port
        process.wait_for(lambda: exchange(port, b"GET /healthz HTTP/1.0\r\n\r\n"))

    def memory(self) -> int:
        return memory_of(self.process.pid)

    def cpu_seconds(self) -> float:
        root = psutil.Process(self.process.pid)
        return sum(sum(one.cpu_times()[:2]) for one in [root, *root.children(recursive=True)])

    def wait_until_idle(self) -> None:
        """`serve` answers before its other processes have started and indexed what is there."""
        before = -1.0
        while (now := self.cpu_seconds()) - before > IDLE_SHARE:
            before = now
            time.sleep(1)

    def stop(self) -> None:
        self.process.kill_all()


def tidechat(bench: Bench, env: dict[str, str] | None = None) -> Server:
    """As people run it, with rate limits on."""
    port, env = free_port(), {"TIDECHAT_RATE_LIMITS": "true"} | (env or {})
    return Server(bench.install.spawn("serve", "--no-cron", "--port", port, env=env), port)


def uvicorn(bench: Bench, application: str, env: dict[str, str] | None = None) -> Server:
    port = free_port()
    command = [sys.executable, "-m", "uvicorn", application, "--port", port, *UVICORN]
    return Server(bench.install.popen(command, env), port)
