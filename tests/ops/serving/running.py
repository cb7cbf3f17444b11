import contextlib

import httpx
import psutil

from tests.fixtures.install import MANAGE
from tests.fixtures.waiting import free_port


def is_healthy(url):
    with contextlib.suppress(httpx.TransportError):
        return httpx.get(f"{url}/healthz", trust_env=False, timeout=5).status_code == 200
    return False


def serve(install, *flags, env=None, program=MANAGE, cwd=None):
    port = free_port()
    process = install.popen([*program, "serve", "--port", port, *flags], env, cwd)
    process.url = f"http://127.0.0.1:{port}"
    process.wait_for(lambda: process.out and is_healthy(process.url), timeout=240)
    return process


def children_of(process, command):
    found = []
    for child in psutil.Process(process.pid).children():
        with contextlib.suppress(psutil.Error):
            found += [child] if command in child.cmdline() else []
    return found


def has_ended(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True
