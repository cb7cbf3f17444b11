"""The session engine."""

from typing import Any

from django.contrib.sessions.backends import cache as cache_sessions
from django.core.cache import cache


class SessionStore(cache_sessions.SessionStore):
    def load(self) -> dict[str, Any]:
        # Django's own version swallows errors, so an outage would log everyone out.
        data: dict[str, Any] | None = cache.get(self.cache_key)
        if data is None:
            self._session_key = None
        return data or {}
