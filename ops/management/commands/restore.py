from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from chat import commands
from ops.backup import passphrase
from ops.backup.restore import restore
from ops.stores import encrypted


class Command(commands.Command):
    help = "Puts a backup into an empty install."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)

    def handle(self, *, path: Path, **_: Any) -> None:
        with self.console.status("Restoring") as status:

            def ask() -> str:
                status.stop()  # It would draw over the prompt.
                typed = passphrase.for_restore()
                status.start()
                return typed

            result = restore(path, lambda step: status.update(f"Restoring: {step}"), ask)
        lines = [
            "Restored the backup of {made_at:%Y-%m-%d %H:%M} UTC: {users} users, {chats} chats, "
            "{files} files.".format_map(result)
        ]
        if result["held"]:
            lines.append(
                f"{result['held']} scheduled messages fell due since then, and may have gone out "
                "already. They wait for their authors' review."
            )
        if count := result["unreadable_secrets"]:
            lines.append(f"{count} stored secrets cannot be decrypted here. {encrypted.ADVICE}")
        self.report(result, *lines)
