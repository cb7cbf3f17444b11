"""The push services that may be called. An endpoint comes from a user, and could name any host."""

import re
from fnmatch import fnmatchcase

from django.conf import settings

# Plain enough that every URL parser finds the same host in it.
ENDPOINT = re.compile(r"(https?://[a-z0-9.-]+|https?://\[[0-9a-f:]+\])(:[0-9]{1,5})?(?:/[!-~]*)?")
USUAL_PORTS = {"http": ":80", "https": ":443"}


def origin_of(endpoint: str) -> str | None:
    if not (found := ENDPOINT.fullmatch(endpoint)):
        return None
    host, port = found.groups("")
    return host if port == USUAL_PORTS[host.partition(":")[0]] else host + port


def service_of(endpoint: str) -> str | None:
    """The entry of TIDECHAT_PUSH_ORIGINS that allows it."""
    origin = origin_of(endpoint) or ""
    listed: list[str] = settings.TIDECHAT_PUSH_ORIGINS
    return next(
        (one for one in listed if one == origin or ("*" in one and fnmatchcase(origin, one))), None
    )
