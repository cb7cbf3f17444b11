"""Fetches the servers' programs from conda-forge into the user's cache, once."""

import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from ops.servers import locks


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
            if not complete.exists():
                sys.stderr.write(f"Fetching {self.title} into {self.prefix} (once)...\n")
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

    def _install(self) -> None:
        import asyncio

        from rattler import VirtualPackage, install, solve

        async def solve_and_install() -> None:
            machine = VirtualPackage.detect()
            records = await solve(["conda-forge"], self.packages, virtual_packages=machine)
            await install(records, self.prefix, show_progress=sys.stderr.isatty())

        asyncio.run(solve_and_install())


# MySQL's headers are for building mysqlclient; 9.x's client library clashes with libstdc++.
MYSQL = Programs("mysql-8.4", "MySQL", ("mysql-server 8.4.*", "mysql-devel 8.4.*"), "DATABASE_URL")
REDIS = Programs("redis-8", "Redis", ("redis-server 8.*",), "REDIS_URL")
RABBITMQ = Programs("rabbitmq-4.2", "RabbitMQ", ("rabbitmq-server 4.2.*",), "AMQP_URL")
