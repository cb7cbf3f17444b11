"""A command's side of the private servers: ask for them, and wait until they answer."""

import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from ops.servers import locks, news, supervisor
from ops.servers.server import FAILED_STARTS, Server

START_SECONDS = 300  # Redis reads its whole log first
FROZEN_SECONDS = 3

_leases: dict[Path, BinaryIO] = {}


def hold(data_dir: Path, names: Sequence[str]) -> None:
    """Keeps the servers up until this process ends or releases them. Safe to repeat."""
    servers = [supervisor.SERVERS[name](data_dir) for name in names]
    said = news.Reader(data_dir / "run")
    for server in servers:
        if server.lease_lock not in _leases:
            server.run_dir.mkdir(exist_ok=True)
            server.programs.fetch()
            with locks.wait_for(server.run_dir / f"{server.name}.prepare"):
                server.prepare()
            _leases[server.lease_lock] = locks.wait_for(server.lease_lock, shared=True)
    for server in servers:
        _wait_until_up(server, data_dir)
    sys.stderr.writelines(f"{line}\n" for line in said.new_lines())


def release(data_dir: Path) -> None:
    for path in [path for path in _leases if path.is_relative_to(data_dir)]:
        _leases.pop(path).close()


def keep_supervised() -> None:
    """The supervisor may end with the service that happened to start it. Each user replaces it."""

    def watch() -> None:
        while True:
            time.sleep(1)
            for path, lease in list(_leases.items()):
                with suppress(OSError, ValueError):  # no room just now, or released meanwhile
                    if locks.is_at(lease, path):
                        supervisor.ensure_running(path.parents[1])

    threading.Thread(target=watch, daemon=True).start()


def _wait_until_up(server: Server, data_dir: Path) -> None:
    was_up = locks.is_taken(server.running_lock) and not server.unanswered_starts
    if server.unanswered_starts >= FAILED_STARTS:
        server.unanswered_starts = 1  # somebody may have mended it, so try again at once
    began = time.monotonic()
    while True:
        supervisor.ensure_running(data_dir)
        is_running, waited = locks.is_taken(server.running_lock), time.monotonic() - began
        if is_running and server.answers():
            server.unanswered_starts = 0
            return
        was_up = was_up and is_running and not server.unanswered_starts
        if was_up and waited > FROZEN_SECONDS:
            return  # The command may not need it, and if it does, its own deadline names it.
        if server.unanswered_starts >= FAILED_STARTS and not locks.is_taken(server.running_lock):
            raise server.failure("stops as soon as it starts")
        if waited > START_SECONDS:
            raise server.failure(f"did not answer within {START_SECONDS} seconds")
        time.sleep(0.05)
