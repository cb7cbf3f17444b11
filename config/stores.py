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


def cache_settings(url: str) -> dict[str, Any]:
    return {
        "BACKEND": "django_redis.cache.RedisCache",
        "LOCATION": url,
        "KEY_PREFIX": "tc-cache",
        "OPTIONS": {
            "CLIENT_CLASS": "chat.storage.cache.OwnKeysClient",
            "SOCKET_CONNECT_TIMEOUT": CONNECT_SECONDS,
            "SOCKET_TIMEOUT": 5,
        },
    }
