"""Fetches the servers' programs from conda-forge into the user's cache, in the tested versions."""

import json
import platform
import re
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import platformdirs

from ops.servers import locks

PINS = Path(__file__).with_name("pins.json")
PLATFORM = f"{platform.system()} {platform.machine()}"


class ServerError(Exception):
    """A private server cannot be fetched or started."""


@dataclass(frozen=True)
class Programs:
    directory: str
    title: str
    packages: tuple[str, ...]
    instead: str

    @property
    def prefix(self) -> Path:
        return platformdirs.user_cache_path("tidechat") / self.directory

    def path(self, program: str) -> str:
        return str(self.prefix / "bin" / program)

    def fetch(self) -> Path:
        complete = self.prefix / ".complete"
        self.prefix.parent.mkdir(parents=True, exist_ok=True)
        with locks.wait_for(self.prefix.parent / f"{self.directory}.lock"):
            if not complete.exists() or self._is_behind():
                sys.stderr.write(f"Fetching {self.title} into {self.prefix} (once)...\n")
                if not complete.exists():
                    shutil.rmtree(self.prefix, ignore_errors=True)
                try:
                    self._install()
                except Exception as error:  # rattler's errors share no base class
                    cause = " ".join(str(error).split())
                    raise ServerError(
                        f"Could not fetch {self.title} from conda-forge ({cause}). "
                        f"Check the connection and try again, or set {self.instead}."
                    ) from error
                complete.touch()
        return self.prefix

    def pins(self) -> dict[str, str]:
        """Empty on a platform where none were tested."""
        return dict(json.loads(PINS.read_text()).get(PLATFORM, {}).get(self.directory, {}))

    async def solve(self, pins: dict[str, str]) -> list[Any]:
        from rattler import VirtualPackage, solve

        exactly = [f"{name} =={version}" for name, version in pins.items()]
        machine = VirtualPackage.detect()
        return await solve(
            ["conda-forge"], self.packages, constraints=exactly, virtual_packages=machine
        )

    def _is_behind(self) -> bool:
        """A newer server than the pinned one stays: an older one may not read what it has saved."""
        records = (file.stem.rsplit("-", 2) for file in self.prefix.glob("conda-meta/*.json"))
        installed = {name: _numbers(version) for name, version, _build in records}
        pinned = {name: _numbers(pin) for name, pin in self.pins().items() if name in installed}
        server = self.packages[0].split()[0]
        if server in pinned and installed[server] > pinned[server]:
            return False
        return any(installed[name] < version for name, version in pinned.items())

    def _install(self) -> None:
        import asyncio

        from rattler import install

        async def solve_and_install() -> None:
            records = await self.solve(self.pins())
            await install(records, self.prefix, show_progress=sys.stderr.isatty())

        asyncio.run(solve_and_install())


def _numbers(version: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", version)]


# MySQL's headers are for building mysqlclient; 9.x's client library clashes with libstdc++.
MYSQL = Programs("mysql-8.4", "MySQL", ("mysql-server 8.4.*", "mysql-devel 8.4.*"), "DATABASE_URL")
REDIS = Programs("redis-8", "Redis", ("redis-server 8.*",), "REDIS_URL")
RABBITMQ = Programs("rabbitmq-4.2", "RabbitMQ", ("rabbitmq-server 4.2.*",), "AMQP_URL")
ALL = [MYSQL, REDIS, RABBITMQ]
