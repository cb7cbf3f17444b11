"""The connection to Redis: one server, a Sentinel service or a cluster, as REDIS_URL says."""

from functools import cache
from typing import Any, cast
from urllib.parse import unquote, urlsplit

from django.conf import settings
from redis import Redis, RedisCluster, Sentinel
from redis.backoff import NoBackoff
from redis.cluster import ClusterNode
from redis.connection import parse_url, to_bool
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
    query = parse_url(f"redis://?{parts.query}")
    login = {"username": unquote(parts.username or ""), "password": unquote(parts.password or "")}
    tls = _tls(query) if parts.scheme.startswith("rediss") else {}
    options: dict[str, Any] = OPTIONS | login | tls
    if parts.scheme.endswith("+cluster"):
        nodes = [ClusterNode(address.hostname, address.port or 6379) for address in addresses]
        return cast("Redis", RedisCluster(startup_nodes=nodes, **options))

    service, _, database = parts.path.strip("/").partition("/")
    sentinels = [(address.hostname or "", address.port or 26379) for address in addresses]
    own_login = {name: query.get(f"sentinel_{name}") for name in login}
    asking = OPTIONS | own_login | (_tls(query) if to_bool(query.get("sentinel_ssl")) else {})
    sentinel = Sentinel(sentinels, sentinel_kwargs=asking, db=int(database or 0), **options)
    return cast("Redis", sentinel.master_for(service))


def _tls(query: dict[str, Any]) -> dict[str, Any]:
    """With the URL's `ssl_ca_certs`, `ssl_certfile` and the like."""
    return {"ssl": True} | {name: value for name, value in query.items() if name.startswith("ssl_")}
