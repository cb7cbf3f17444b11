"""Rate limits, counted in Redis so that all workers share them."""

from django.conf import settings
from django.utils.translation import gettext as _

from chat.errors import RateLimited
from chat.storage import keys
from chat.storage.scripts import Script

THROTTLE = Script("chat/storage/lua/throttle.lua", "write_when_full")


def throttle(name: str, subject: object, *, limit: int, seconds: int) -> None:
    """Counts one use of `name` by `subject`, and refuses those over the limit."""
    if settings.TIDECHAT_RATE_LIMITS:
        wait = THROTTLE([keys.rate(name, subject)], [limit, seconds])
        if wait:
            raise too_often(wait)


def too_often(wait: int) -> RateLimited:
    text = _("Too many requests. Try again in %(seconds)d s.") % {"seconds": wait}
    return RateLimited(text, retry_after=wait)
