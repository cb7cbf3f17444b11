"""Puts a backup into an empty install. If interrupted, it can be run again."""

from collections.abc import Callable
from pathlib import Path

from django.conf import settings

from chat.errors import Conflict
from chat.history import feed
from chat.history.stored import stored_chat_ids
from chat.models import Chat, User
from chat.storage.client import redis
from chat.storage.locks import Lock
from chat.storage.mysql.long_statements import long_statements
from delayed.after_restore import hold_overdue
from ops.backup import archive, files, mysql_rows, redis_keys
from ops.models import Installation
from ops.stores import drift, encrypted, pairing, schema

DELIVERY_LOCK_SECONDS = 6


def restore(
    path: Path, on_step: Callable[[str], None], passphrase: Callable[[], str]
) -> dict[str, object]:
    on_step("checking the archive")
    with archive.reading(path, passphrase) as reader:
        manifest = reader.manifest
        _require_empty(manifest.installation)
        _claim_redis(manifest.installation)
        on_step("accounts and chats")
        with long_statements():
            mysql_rows.load(reader)
        schema.migrate()
        on_step("history and schedule")
        redis_keys.load(reader)
        on_step("files")
        file_count = files.load(reader)

    # MySQL was saved a moment after Redis, and has the last word.
    on_step("access")
    for chat_id in drift.chats_without_row():
        drift.finish_deleting(chat_id)
    drift.mend_access()
    feed.restart()
    held = hold_overdue()
    secrets = _take_over_secret_key(manifest.secret_key)
    Installation.objects.update(backed_up_at=manifest.made_at)
    redis().set(pairing.KEY, manifest.installation)
    return {
        "made_at": manifest.made_at,
        "users": User.objects.count(),
        "chats": Chat.objects.count(),
        "files": file_count,
        "held": held,
        "unreadable_secrets": secrets.unreadable.total(),
    }


def _take_over_secret_key(saved_key: str | None) -> encrypted.Survey:
    """The backup's key replaces a generated one, but not one that is set by hand.

    Secrets end up under the key of the next start, also those that a migration has just encrypted.
    """
    if saved_key is None:
        return encrypted.reencrypt(settings.SECRET_KEY)
    key_file = settings.DATA_DIR / "secret_key"
    is_generated = key_file.exists() and key_file.read_text().strip() == settings.SECRET_KEY
    secrets = encrypted.reencrypt(saved_key if is_generated else settings.SECRET_KEY, [saved_key])
    key_file.touch(0o600)
    key_file.write_text(saved_key)
    return secrets


def _require_empty(installation: str) -> None:
    is_retry = pairing.in_redis() == pairing.RESTORING + installation
    advice = "Restore only into an empty install: a new TIDECHAT_DATA_DIR, or empty servers."
    if pairing.mysql_is_used() and not (is_retry and pairing.in_mysql() in (installation, None)):
        raise Conflict(f"MySQL already has accounts. {advice}")
    if not schema.is_new() and schema.foreign_tables():
        raise Conflict(f"MySQL has tables of another program. {advice}")
    if not is_retry and (stored_chat_ids() or any(drift.scan("tc:user:*"))):
        raise Conflict(f"Redis already has a chat's data. {advice}")


def _claim_redis(installation: str) -> None:
    """From here on no command starts, so nothing is delivered before it has been held."""
    delivery = Lock("delayed:tick", seconds=DELIVERY_LOCK_SECONDS)
    if not delivery.acquire(wait=DELIVERY_LOCK_SECONDS):
        raise Conflict(f"Stop `serve` and the crons first: {delivery.holder()} is delivering.")
    redis().set(pairing.KEY, pairing.RESTORING + installation)
    for key in redis_keys.own_keys():
        if key.decode() != pairing.KEY:
            redis().unlink(key)
