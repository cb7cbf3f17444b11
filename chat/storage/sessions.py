"""The session engine."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends import cache as cache_sessions
from django.core.cache import cache

from chat.storage.client import connect


class SessionStore(cache_sessions.SessionStore):
    def load(self) -> dict[str, Any]:
        # Django's own version swallows errors, so an outage would log everyone out.
        data: dict[str, Any] | None = cache.get(self.cache_key)
        if data is None:
            self._session_key = None
        return data or {}


def unexpired(session_keys: Sequence[str]) -> list[str]:
    """In one round trip. The cache's own `get_many` does not work on a cluster."""
    pipeline = connect(settings.CACHE_URL).pipeline(transaction=False)
    for key in session_keys:
        pipeline.exists(str(cache.make_key(SessionStore(key).cache_key)))
    return [key for key, found in zip(session_keys, pipeline.execute(), strict=True) if found]
