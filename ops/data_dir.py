"""Directories and generated values that only their owner may read."""

import contextlib
import os
import secrets
import tempfile
from collections.abc import Callable
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured


def create_private(directory: Path) -> None:
    try:
        directory.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = directory.stat()
        if status.st_uid != os.getuid():
            raise ImproperlyConfigured(
                f"{directory} belongs to another user (uid {status.st_uid}): run Tidechat as "
                "that user, or set TIDECHAT_DATA_DIR to a directory of your own."
            )
        if status.st_mode & 0o077:
            directory.chmod(0o700)
    except OSError as error:
        raise ImproperlyConfigured(f"Cannot keep data in {directory}: {error.strerror}.") from error


def kept_value(path: Path, generate: Callable[[], str]) -> str:
    """The file's text, generated on first use. Processes that start together get the same."""
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft:
            draft.write(generate())
            draft.flush()
            os.fsync(draft.fileno())
            with contextlib.suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def kept_secret(path: Path) -> str:
    return kept_value(path, lambda: secrets.token_urlsafe(48))
