"""Turns DATABASE_URL and CACHE_URL into Django's settings."""

from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

CONNECT_SECONDS = 3


def database_settings(url: str) -> dict[str, Any]:
    if not url.startswith("mysql://"):
        raise ImproperlyConfigured("DATABASE_URL must look like mysql://USER:PASSWORD@HOST/NAME.")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    options = {
        "charset": "utf8mb4",
        "connect_timeout": CONNECT_SECONDS,
        "sql_mode": "TRADITIONAL",
        **database.get("OPTIONS", {}),
    }
    return {"CONN_MAX_AGE": 3600, "CONN_HEALTH_CHECKS": True, **database, "OPTIONS": options}


def check_redis_url(variable: str, url: str) -> str:
    if not url.startswith(("redis://", "rediss://", "unix://", "redis+", "rediss+")):
        raise ImproperlyConfigured(f"{variable} must look like redis://HOST:PORT/NUMBER.")
    return url


def cache_settings(url: str, *, is_main_redis: bool) -> dict[str, Any]:
    connection = (
        {"CONNECTION_FACTORY": "config.cache_connection.SharedConnection"}
        if is_main_redis
        else {"SOCKET_CONNECT_TIMEOUT": CONNECT_SECONDS, "SOCKET_TIMEOUT": 5}
    )
    return {
        "BACKEND": "django_redis.cache.RedisCache",
        "LOCATION": [url],
        "KEY_PREFIX": "tc-cache",
        "OPTIONS": {"CLIENT_CLASS": "chat.storage.cache.OwnKeysClient", **connection},
    }
