from redis import Redis

from chat.storage.client import redis


class SharedConnection:
    """Gives django-redis the chat's own client, which also knows Sentinel and Cluster."""

    def __init__(self, options: object) -> None:
        pass

    def connect(self, url: str) -> Redis:
        return redis()
