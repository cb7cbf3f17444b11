import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import CommandParser

from chat import commands
from chat.errors import Invalid
from transfer.exporting.slack_site import write_site


class Command(commands.Command):
    help = "Writes every chat, private ones too, in the layout of Slack's export."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("path", type=Path, metavar="PATH", help="a new .zip file, or a folder")

    def handle(self, **options: Any) -> None:
        path: Path = options["path"].resolve()
        if path.exists() and (path.is_file() or any(path.iterdir())):
            raise Invalid(f"{path} exists already. Give a new name.")
        if not path.parent.is_dir():
            raise Invalid(f"There is no folder {path.parent}.")
        # Written aside, so that an interrupted export is never taken for a whole one.
        with (
            TemporaryDirectory(dir=path.parent, prefix=".export-") as aside,
            self.progress() as bar,
        ):
            result = Path(aside, "site")
            result.mkdir(mode=0o700)
            totals = write_site(result, lambda chats: bar.track(chats, description="Exporting"))
            if path.suffix.lower() == ".zip" and not path.is_dir():
                result = Path(shutil.make_archive(str(result), "zip", result))
                result.chmod(0o600)
            result.replace(path)
        counts = (f"  {name.replace('_', ' ')}: {count:,}" for name, count in totals.items())
        self.report({"path": str(path), **totals}, f"Wrote {path}", *counts)
