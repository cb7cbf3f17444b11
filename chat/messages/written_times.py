"""A text that names a time of day keeps its author's zone, so that readers can be shown theirs."""

import re
from contextlib import suppress

from django.core.cache import cache
from django.db import DatabaseError
from redis import RedisError

from chat.models import UserSettings

# Wider than what static/js/hours/written-times.js takes for a time.
MAY_NAME_A_TIME = re.compile(r"[0-9](?::[0-5][0-9]|\s?(?:[ap]\.?m\b|утра|вечера))", re.IGNORECASE)
CACHED_SECONDS = 600


def zone_for(author_id: int, text: str) -> str:
    """Empty if the text needs none. A message is worth more than this, so it never fails."""
    if MAY_NAME_A_TIME.search(text):
        with suppress(DatabaseError, RedisError):
            zone = cache.get_or_set(
                _key(author_id), lambda: UserSettings.of(author_id).time_zone, CACHED_SECONDS
            )
            return zone or ""
    return ""


def forget_zone(user_id: int) -> None:
    cache.delete(_key(user_id))


def _key(user_id: int) -> str:
    return f"zone:{user_id}"
