"""Makes a backup while the chat runs."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from chat.errors import Conflict, Invalid
from chat.storage.locks import Lock
from ops.backup import archive, files, mysql_rows, redis_keys
from ops.models import STORED_FORMAT, Installation
from ops.stores import encrypted, pairing, schema

LOCK_SECONDS = 30


def make(
    path: Path, on_step: Callable[[str], None], passphrase: str | None = None
) -> dict[str, object]:
    """Redis goes first: what it refers to (authors, chats, files) exists before it does."""
    if path.exists():
        raise Conflict(f"{path} exists already. Choose another name.")
    if not path.parent.is_dir():
        raise Invalid(f"There is no directory at {path.parent}.")
    if schema.pending():
        raise Conflict("The database is not upgraded yet. Run `migrate` first.")
    pairing.pair_if_new()
    pairing.require_paired()
    made_at = timezone.now()
    with _only_backup(), archive.writing(path, passphrase) as writer:
        on_step("history and schedule")
        redis_keys.save(writer)
        on_step("accounts and chats")
        tables = mysql_rows.save(writer)
        on_step("files")
        file_count = files.save(writer)
        manifest = archive.Manifest(
            archive_format=archive.ARCHIVE_FORMAT,
            stored_format=STORED_FORMAT,
            made_at=made_at,
            installation=pairing.in_mysql() or "",
            secret_key=_generated_secret_key(),
            migrations=sorted(schema.applied()),
            tables=tables,
            members=writer.names(),
        )
        writer.add_manifest(manifest)
    Installation.objects.update(backed_up_at=made_at)
    size, is_encrypted = path.stat().st_size, passphrase is not None
    return {"path": str(path), "bytes": size, "files": file_count, "encrypted": is_encrypted}


def _generated_secret_key() -> str | None:
    """A key that was set by hand is part of the configuration, which is not in a backup.

    The generated one that it replaced still goes in, for as long as stored secrets need it.
    """
    path: Path = settings.DATA_DIR / "secret_key"
    generated = path.read_text().strip() if path.exists() else None
    return generated if generated == settings.SECRET_KEY or encrypted.survey().outdated else None


def _only_backup() -> AbstractContextManager[None]:
    """The lock also keeps `sweep_files` from removing a file that the backup's history holds."""
    lock = Lock("backup", seconds=LOCK_SECONDS)
    if not lock.acquire():
        raise Conflict(f"A backup is being made by {lock.holder()}.", code="backup_running")
    return lock.kept()
