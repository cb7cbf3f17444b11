"""Where things are in a Slack export, of one workspace or of an Enterprise Grid organisation."""

import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from chat.errors import Invalid
from transfer.slack.json_types import LISTS, UPLOADS
from transfer.sources.archive import Archive, shallowest

_TEAM = r"teams/[^/]+/"
_LIST = re.compile(rf"({_TEAM})(?:{'|'.join(map(re.escape, LISTS))})")
_DAY_FILE = re.compile(rf"({_TEAM}|)([^/]+)/\d{{4}}-\d\d-\d\d\.json")
_UPLOAD = re.compile(rf"(?:{_TEAM})?{UPLOADS}/([^/]+)/[^/]+")


class Layout:
    """A section is "" for the export's top, or `teams/NAME/` for one of a Grid's workspaces."""

    def __init__(self, archive: Archive, path: Path) -> None:
        self.root = _find_root(archive, path)
        self.uploads: dict[str, str] = {}
        """The files that came along, by their id."""
        self.day_files: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        """By section and folder. Those that a chat has taken are removed."""
        teams = set()
        for name in (name for name in archive.names if name.startswith(self.root)):
            if upload := _UPLOAD.fullmatch(name, len(self.root)):
                self.uploads[upload[1]] = name
            elif day := _DAY_FILE.fullmatch(name, len(self.root)):
                self.day_files[day[1], day[2]].append(name)
            elif listed := _LIST.fullmatch(name, len(self.root)):
                teams.add(listed[1])
        self.sections = ["", *sorted(teams)]

    def take_day_files(self, section: str, *folders: str) -> list[str]:
        """Those of the first of the folders that exists."""
        keys = ((section, unicodedata.normalize("NFC", folder).strip()) for folder in folders)
        return next((self.day_files.pop(key) for key in keys if key in self.day_files), [])


def _find_root(archive: Archive, path: Path) -> str:
    roots = {
        re.sub(rf"(?:^|(?<=/)){_TEAM}$", "", found.removesuffix(name))
        for name in LISTS
        for found in shallowest(archive, name)
    }
    if len(roots) == 1:
        return roots.pop()
    if roots:
        raise Invalid(f"{path} holds several exports ({', '.join(sorted(roots))}). Give one.")
    if shallowest(archive, "result.json"):
        raise Invalid("This is a Telegram export. Use import_telegram.")
    if shallowest(archive, "messages.html"):
        raise Invalid("This is Telegram's HTML export. Export as JSON and use import_telegram.")
    inner = next((name for name in archive.names if name.endswith(".zip")), None)
    hint = f" It holds another archive, {inner}: try that one." if inner else ""
    raise Invalid(f"{path} is not a Slack export: it has no channels.json.{hint}")
