"""A passphrase is a setting, or is typed. It is never an argument, which `ps` would show."""

import sys
from getpass import getpass

from django.conf import settings

from chat.errors import Invalid


def for_backup(*, is_wanted: bool) -> str | None:
    """None for a backup that is not encrypted."""
    if settings.TIDECHAT_BACKUP_PASSPHRASE:
        return str(settings.TIDECHAT_BACKUP_PASSPHRASE)
    if not is_wanted:
        return None
    typed = _ask("Passphrase: ", "--encrypt needs a passphrase.")
    if typed != _ask("The same again: ", ""):
        raise Invalid("The two passphrases differ.")
    return typed


def for_restore() -> str:
    return settings.TIDECHAT_BACKUP_PASSPHRASE or _ask("Passphrase: ", "This backup is encrypted.")


def _ask(prompt: str, why: str) -> str:
    if not sys.stdin.isatty():
        raise Invalid(f"{why} Set TIDECHAT_BACKUP_PASSPHRASE, or run this in a terminal.")
    return getpass(prompt).strip()  # As a setting is, so that either opens what the other made.
