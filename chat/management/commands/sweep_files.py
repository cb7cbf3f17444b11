from typing import Any

from chat import commands
from chat.files.sweep import sweep


class Command(commands.Command):
    help = "Removes the files that no message holds any more. prune_history does this too."

    def handle(self, *args: Any, **options: Any) -> None:
        removed = sweep()
        self.report({"removed": removed}, f"Removed {removed} files.")
