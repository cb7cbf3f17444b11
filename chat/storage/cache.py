from django.conf import settings
from django_redis.client import DefaultClient
from redis import Redis

from chat.storage.client import connect


class OwnKeysClient(DefaultClient):  # type: ignore[misc]
    def connect(self, index: int = 0) -> Redis:
        """With our own client, sessions follow a Sentinel failover and work on a cluster."""
        return connect(settings.CACHE_URL)

    def clear(self, client: Redis | None = None) -> None:
        """django-redis would use FLUSHDB, which takes all history with it."""
        self.delete_pattern("*", client=client)
