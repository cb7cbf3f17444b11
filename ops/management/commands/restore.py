from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from chat import commands
from ops.backup.restore import restore


class Command(commands.Command):
    help = "Puts a backup into an empty install."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path)

    def handle(self, *, path: Path, **_: Any) -> None:
        with self.console.status("Restoring") as status:
            result = restore(path, lambda step: status.update(f"Restoring: {step}"))
        lines = [
            "Restored the backup of {made_at:%Y-%m-%d %H:%M} UTC: {users} users, {chats} chats, "
            "{files} files.".format_map(result)
        ]
        if result["held"]:
            lines.append(
                f"{result['held']} scheduled messages fell due since then, and may have gone out "
                "already. They wait for their authors' review."
            )
        self.report(result, *lines)
