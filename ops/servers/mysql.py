import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

from chat import disk
from ops.servers import reserve
from ops.servers.programs import MYSQL
from ops.servers.server import Server, exchange

# MySQL holds accounts and memberships, not history, so it can be small.
OPTIONS = [
    "--character-set-server=utf8mb4",
    "--innodb-buffer-pool-size=64M",
    "--innodb-redo-log-capacity=16M",
    "--innodb-log-buffer-size=4M",
    "--innodb-use-native-aio=OFF",
    "--performance-schema=OFF",
    "--skip-log-bin",
    "--skip-networking",
    "--mysqlx=OFF",
    "--tls-version=",
    "--auto-generate-certs=OFF",
    "--sha256-password-auto-generate-rsa-keys=OFF",
    "--caching-sha2-password-auto-generate-rsa-keys=OFF",
    "--max-connections=1000",
    "--secure-file-priv=NULL",
]
PROTOCOL_VERSION = b"\x0a"
SPARE_BYTES = 48 * disk.MEGABYTE


class MySQL(Server):
    """Has no password: its only door is a socket in a directory that only its owner can enter."""

    name = "mysql"
    title = "MySQL"
    programs = MYSQL

    @property
    def url(self) -> str:
        return f"mysql://root@/tidechat?unix_socket={quote(str(self.socket_path))}"

    def prepare(self) -> None:
        if self.directory.exists():
            return
        sys.stderr.write(f"Creating the database in {self.directory} (once)...\n")
        # An interrupted initialisation leaves a directory that cannot start.
        draft = self.directory.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        script = self.run_dir / "mysql-init.sql"
        script.write_text("CREATE DATABASE tidechat CHARACTER SET utf8mb4;\n")
        command = [*self._mysqld(draft), "--initialize-insecure", f"--init-file={script}"]
        with self.log.open("a") as log:
            if subprocess.call(command, stdout=log, stderr=log, env=self.environment()):
                raise self.failure("could not be created")
        draft.rename(self.directory)

    def check_before_start(self) -> None:
        self.maintain()
        super().check_before_start()

    def maintain(self) -> None:
        """Keeps a file to give up when the disk is full, so that a login can still add its rows."""
        spare = self.run_dir / "spare-room"
        if disk.is_full(self.run_dir):
            spare.unlink(missing_ok=True)
        elif not spare.exists() and disk.free_bytes(self.run_dir) > 6 * SPARE_BYTES:
            with spare.open("wb") as file:
                reserve.allocate(file, 0, SPARE_BYTES)

    def command(self) -> list[str]:
        # The running lock proves that a socket's lock file is left over from a crash.
        Path(f"{self.socket_path}.lock").unlink(missing_ok=True)
        return [*self._mysqld(self.directory), f"--socket={self.socket_path}"]

    def answers(self) -> bool:
        return exchange(self.socket_path)[4:5] == PROTOCOL_VERSION

    def _mysqld(self, directory: Path) -> list[str]:
        return [
            self.programs.path("mysqld"),
            "--no-defaults",  # must come first
            f"--basedir={self.programs.prefix}",
            f"--datadir={directory}",
            *(["--user=root"] if os.getuid() == 0 else []),
            *OPTIONS,
        ]
