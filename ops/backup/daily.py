"""The daily backups in TIDECHAT_BACKUP_DIR."""

from collections.abc import Callable
from pathlib import Path

from django.utils import timezone

from chat.files.durable import UNFINISHED
from ops.backup import encryption
from ops.backup.make import make

KEPT = 7
DAILY = "tidechat-daily-????-??-??.zip"


def make_if_due(
    directory: Path, on_step: Callable[[str], None], passphrase: str | None
) -> dict[str, object] | None:
    """One for each day in UTC. Older ones go only after a new one has been made."""
    suffix = "" if passphrase is None else encryption.SUFFIX
    path = directory / f"tidechat-daily-{timezone.now():%Y-%m-%d}.zip{suffix}"
    if path.exists():
        return None
    directory.mkdir(mode=0o700, parents=True, exist_ok=True)
    result = make(path, on_step, passphrase)
    unfinished = directory.glob(f"{DAILY}.*{UNFINISHED}")
    finished = {*directory.glob(DAILY), *directory.glob(DAILY + encryption.SUFFIX)}
    for old in [*sorted(finished - {path})[: -(KEPT - 1)], *unfinished]:
        old.unlink()
    return result
