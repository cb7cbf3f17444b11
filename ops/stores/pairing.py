"""Whether this Redis is the one that this MySQL has been used with.

Beside the wrong database, a history would be shown to the members of another chat with the same
id, and pruned by their rule.
"""

import secrets
from contextlib import suppress

from redis import RedisError

from chat.errors import Conflict
from chat.models import User
from chat.storage.client import redis
from chat.storage.scripts import write_when_full
from ops.models import Installation
from ops.stores import schema

KEY = "tc:installation"
RESTORING = "restoring:"

EMPTIED = (
    "Redis is empty, but MySQL has been used with one that held its history. Check REDIS_URL, or "
    "restore a backup into an empty install. To go on without that history, run "
    "`doctor --accept-loss`."
)
FOREIGN = (
    "Redis holds the data of another Tidechat install than MySQL does. Point DATABASE_URL and "
    "REDIS_URL at a pair that belongs together, or at two empty stores."
)
HALF_RESTORED = "A restore is under way or was interrupted. Let it finish, or run `restore` again."


def in_redis() -> str | None:
    token = redis().get(KEY)
    return token.decode() if isinstance(token, bytes) else None


def in_mysql() -> str | None:
    if Installation._meta.db_table not in schema.tables():
        return None
    return Installation.objects.values_list("token", flat=True).first()


def mysql_is_used() -> bool:
    return User._meta.db_table in schema.tables() and User.objects.values("pk").exists()


def pair_if_new() -> None:
    """Until MySQL has a user there is nothing to lose, so any empty Redis will do."""
    if schema.is_new() or Installation._meta.db_table not in schema.tables():
        return
    with suppress(RedisError):  # `migrate` needs no Redis
        if in_redis() is None and not (in_mysql() and mysql_is_used()):
            pair()


def pair() -> None:
    new = {"token": secrets.token_hex(16)}
    installation, _ = Installation.objects.get_or_create(pk=1, defaults=new)
    write_when_full("SET", KEY, installation.token, "NX")


def require_paired() -> None:
    ours, theirs = in_mysql(), in_redis()
    if ours == theirs:
        return
    if theirs:
        raise Conflict(HALF_RESTORED if theirs.startswith(RESTORING) else FOREIGN)
    if mysql_is_used():
        raise Conflict(EMPTIED, code="redis_emptied")
    pair()
