"""Turns any exception into what a person is told: never a traceback or a secret."""

import errno
import logging
import random
import re
from contextvars import ContextVar
from dataclasses import dataclass

from django.conf import settings
from django.db import DatabaseError, InterfaceError, OperationalError
from django.utils.translation import gettext as _
from django_redis.exceptions import ConnectionInterrupted
from redis import exceptions as redis_errors

from chat import disk
from chat.errors import StorageFull, TidechatError

logger = logging.getLogger(__name__)

request_id: ContextVar[str] = ContextVar("request_id", default="")

OUTAGES = (
    OperationalError,
    InterfaceError,
    ConnectionInterrupted,
    redis_errors.ConnectionError,
    redis_errors.TimeoutError,
    redis_errors.ReadOnlyError,
    redis_errors.ClusterError,
    redis_errors.RedisClusterException,
)
# "Disk full" and "the table is full". MySQL's other ways to say it quote the system's error.
MYSQL_FULL = {1021, 1114}
NO_ROOM = re.compile(r"No space left on device|Disk quota exceeded")
URL_PASSWORD = re.compile(r"(?<=://)([^/:@\s]*):[^@\s]+@")


@dataclass(frozen=True)
class Failure:
    status: int
    code: str
    message: str


def new_request_id() -> str:
    return random.randbytes(6).hex()


def describe(error: BaseException) -> Failure:
    """Anything but a deliberate refusal is also logged, under the id that the person sees."""
    if isinstance(error, TidechatError):
        return Failure(error.status, error.code, str(error))

    reference = request_id.get() or new_request_id()
    technical = _without_secrets(f"{type(error).__name__}: {error}")
    status, code, summary = _classify(error)
    logged = f"{summary} {technical}" if code == StorageFull.code else technical
    logger.error("%s (request %s)", logged, reference, exc_info=error if status == 500 else None)
    if settings.TIDECHAT_TECHNICAL_ERRORS:
        summary = f"{summary} {technical}"
    return Failure(
        status, code, _("%(text)s (request %(id)s)") % {"text": summary, "id": reference}
    )


def _classify(error: BaseException) -> tuple[int, str, str]:
    if _comes_from_a_full_disk(error):
        return StorageFull.status, StorageFull.code, _("The server's disk is full.")
    # Redis refuses writes with MISCONF once it cannot write its own files.
    if isinstance(error, redis_errors.OutOfMemoryError) or "MISCONF" in str(error):
        return StorageFull.status, StorageFull.code, _("The server's storage is full.")
    if isinstance(error, OUTAGES):
        service = "MySQL" if isinstance(error, OperationalError | InterfaceError) else "Redis"
        return 503, "unavailable", _("%(service)s is not available.") % {"service": service}
    return 500, "internal", _("Something went wrong.")


def _comes_from_a_full_disk(error: BaseException) -> bool:
    if isinstance(error, OSError):
        return error.errno in {errno.ENOSPC, errno.EDQUOT}
    if isinstance(error, DatabaseError | redis_errors.RedisError) and NO_ROOM.search(str(error)):
        return True
    if isinstance(error, OperationalError) and error.args and error.args[0] in MYSQL_FULL:
        return True
    # A store that cannot write exits, and all that its clients see is a refused connection.
    return isinstance(error, OUTAGES) and disk.is_full(settings.DATA_DIR)


def _without_secrets(text: str) -> str:
    return URL_PASSWORD.sub(r"\1:***@", text).replace(settings.SECRET_KEY, "***")
