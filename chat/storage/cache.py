from django_redis.client import DefaultClient
from redis import Redis


class OwnKeysClient(DefaultClient):
    """django-redis clears its cache with FLUSHDB, which would take all history with it."""

    def clear(self, client: Redis | None = None) -> None:
        self.delete_pattern("*", client=client)
