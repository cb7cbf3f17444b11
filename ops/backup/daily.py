"""The daily backups in TIDECHAT_BACKUP_DIR."""

from collections.abc import Callable
from pathlib import Path

from django.utils import timezone

from chat.files.durable import UNFINISHED
from ops.backup.make import make

KEPT = 7
DAILY = "tidechat-daily-????-??-??.zip"


def make_if_due(directory: Path, on_step: Callable[[str], None]) -> dict[str, object] | None:
    """One for each day in UTC. Older ones go only after a new one has been made."""
    path = directory / f"tidechat-daily-{timezone.now():%Y-%m-%d}.zip"
    if path.exists():
        return None
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    result = make(path, on_step)
    unfinished = directory.glob(f"{DAILY}.*{UNFINISHED}")
    for old in [*sorted(set(directory.glob(DAILY)) - {path})[: -(KEPT - 1)], *unfinished]:
        old.unlink()
    return result
