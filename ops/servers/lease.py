"""A command's side of the private servers: ask for them, and wait until they answer."""

import time
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from ops.servers import locks, supervisor
from ops.servers.server import Server

START_SECONDS = 300  # Redis reads its whole log first
FAILED_STARTS = 3

_leases: dict[Path, TextIO] = {}


def hold(data_dir: Path, names: Sequence[str]) -> None:
    """Keeps the servers up until this process ends or releases them. Safe to repeat."""
    servers = [supervisor.SERVERS[name](data_dir) for name in names]
    for server in servers:
        if server.lease_lock not in _leases:
            server.run_dir.mkdir(exist_ok=True)
            server.programs.fetch()
            with locks.wait_for(server.run_dir / f"{server.name}.prepare"):
                server.prepare()
            _leases[server.lease_lock] = locks.wait_for(server.lease_lock, shared=True)
    for server in servers:
        _wait_until_up(server, data_dir)


def release(data_dir: Path) -> None:
    for path in [path for path in _leases if path.is_relative_to(data_dir)]:
        _leases.pop(path).close()


def _wait_until_up(server: Server, data_dir: Path) -> None:
    server.starts.touch()
    server.log.touch()
    starts_before = server.starts.stat().st_size
    deadline = time.monotonic() + START_SECONDS
    while True:
        supervisor.ensure_running(data_dir)
        if locks.is_taken(server.running_lock) and server.answers():
            return
        if server.starts.stat().st_size > starts_before + FAILED_STARTS:
            raise server.failure("stops as soon as it starts")
        if time.monotonic() > deadline:
            raise server.failure(f"did not answer within {START_SECONDS} seconds")
        time.sleep(0.05)
