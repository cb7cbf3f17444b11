"""The connection to Redis: one server, a Sentinel service or a cluster, as REDIS_URL says."""

from functools import cache
from typing import Any, cast
from urllib.parse import unquote, urlsplit

from django.conf import settings
from redis import Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.retry import Retry

OPTIONS: dict[str, Any] = {
    "protocol": 2,
    "socket_connect_timeout": 2,
    "socket_timeout": 5,
    # A command that timed out may have run, so only its caller can decide to send it again.
    "retry": Retry(NoBackoff(), 0),
}


def redis() -> Redis:
    return connect(settings.REDIS_URL)


def is_cluster() -> bool:
    return isinstance(redis(), RedisCluster)


def primaries() -> list[Redis]:
    """Every server that holds data, for the commands that name no key."""
    client = redis()
    if isinstance(client, RedisCluster):
        return [client.get_redis_connection(node) for node in client.get_primaries()]
    return [client]


def events_channel() -> str:
    """Pub/sub ignores database numbers, so the name keeps two installs on one Redis apart."""
    database = 0 if is_cluster() else redis().get_connection_kwargs().get("db", 0)
    return f"tc:{database}:events"


@cache
def connect(url: str) -> Redis:
    parts = urlsplit(url)
    if "+" not in parts.scheme:
        return Redis.from_url(url, **OPTIONS)

    addresses = [urlsplit(f"//{host}") for host in parts.netloc.rpartition("@")[2].split(",")]
    options: dict[str, Any] = OPTIONS | {
        "username": unquote(parts.username or "") or None,
        "password": unquote(parts.password or "") or None,
        "ssl": parts.scheme.startswith("rediss"),
    }
    if parts.scheme.endswith("+cluster"):
        nodes = [ClusterNode(address.hostname, address.port or 6379) for address in addresses]
        return cast("Redis", RedisCluster(startup_nodes=nodes, **options))

    service, _, database = parts.path.strip("/").partition("/")
    sentinels = [(address.hostname or "", address.port or 26379) for address in addresses]
    sentinel = Sentinel(sentinels, sentinel_kwargs=OPTIONS, db=int(database or 0), **options)
    return cast("Redis", sentinel.master_for(service))
