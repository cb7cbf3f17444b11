"""Reads the URLs of the stores."""

from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

CONNECT_SECONDS = 3
STATEMENT_SECONDS = 10
# Shorter than a statement's, so that a long wait for a row is not taken for an outage.
ROW_LOCK_SECONDS = 8


def database_settings(url: str) -> dict[str, Any]:
    if not url.startswith("mysql://"):
        raise ImproperlyConfigured("DATABASE_URL must look like mysql://USER:PASSWORD@HOST/NAME.")
    database: dict[str, Any] = environ.Env.db_url_config(url)
    options = {
        "charset": "utf8mb4",
        "connect_timeout": CONNECT_SECONDS,
        "read_timeout": STATEMENT_SECONDS,
        "write_timeout": STATEMENT_SECONDS,
        "init_command": f"SET innodb_lock_wait_timeout = {ROW_LOCK_SECONDS}",
        "sql_mode": "TRADITIONAL",
        **database.get("OPTIONS", {}),
    }
    return {"CONN_MAX_AGE": 3600, "CONN_HEALTH_CHECKS": True, **database, "OPTIONS": options}


def check_redis_url(variable: str, url: str) -> str:
    if not url.startswith(("redis://", "rediss://", "unix://", "redis+", "rediss+")):
        raise ImproperlyConfigured(f"{variable} must look like redis://HOST:PORT/NUMBER.")
    return url
