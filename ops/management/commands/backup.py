from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError, CommandParser
from django.utils import timezone

from chat import commands
from ops.backup import daily, encryption, passphrase
from ops.backup.make import make


class Command(commands.Command):
    help = "Saves accounts, history, the schedule and files in one archive, while the chat runs."

    def add_arguments(self, parser: CommandParser) -> None:
        target = parser.add_mutually_exclusive_group(required=True)
        target.add_argument("path", nargs="?", help="a new file, or a directory for it")
        target.add_argument(
            "--scheduled",
            action="store_true",
            help=f"make today's backup in TIDECHAT_BACKUP_DIR, and keep {daily.KEPT} there",
        )
        parser.add_argument(
            "--encrypt",
            action="store_true",
            help="ask for a passphrase; with TIDECHAT_BACKUP_PASSPHRASE every backup is encrypted",
        )

    def handle(self, *, path: str | Path | None, encrypt: bool, **_: Any) -> None:
        if path is None and not settings.TIDECHAT_BACKUP_DIR:
            raise CommandError("--scheduled needs TIDECHAT_BACKUP_DIR.")
        secret = passphrase.for_backup(is_wanted=encrypt)
        file = None if path is None else _file_at(path, encryption.SUFFIX if secret else "")
        with self.console.status("Backing up") as status:

            def on_step(step: str) -> None:
                status.update(f"Backing up {step}")

            directory = Path(settings.TIDECHAT_BACKUP_DIR).expanduser()
            result = (
                make(file, on_step, secret)
                if file
                else daily.make_if_due(directory, on_step, secret)
            )
        if result:
            how = ", encrypted" if result["encrypted"] else ""
            self.report(result, f"Saved {result['path']} ({result['bytes']:,} bytes{how}).")
        else:
            self.report({"path": None}, "Today's backup exists already.")


def _file_at(typed: str | Path, suffix: str) -> Path:
    path = Path(typed)
    if path.is_dir() or str(typed).endswith("/"):
        return path / f"tidechat-{timezone.now():%Y-%m-%d-%H%M%S}.zip{suffix}"
    return path
