"""The stores: the user's own where a URL is set, else private ones. Their backups and metrics."""

import ssl  # noqa: F401 (before the driver, whose own OpenSSL Python's modules cannot share)

from config.settings.environment import DATA_DIR, env
from config.stores import check_redis_url, database_settings
from ops.servers.mysql import MySQL
from ops.servers.redis import Redis

try:
    import MySQLdb  # noqa: F401
except ImportError:
    import pymysql

    pymysql.install_as_MySQLdb()
    MYSQL_DRIVER = "PyMySQL"
else:
    MYSQL_DRIVER = "mysqlclient"

TIDECHAT_PRIVATE_SERVERS = [
    name
    for name, variable in [("mysql", "DATABASE_URL"), ("redis", "REDIS_URL")]
    if not env.str(variable, "")
]
TIDECHAT_BROKER_STARTER = "ops.servers.broker.start"

_database = database_settings(env.str("DATABASE_URL", MySQL(DATA_DIR).url))
DATABASES = {"default": _database | {"ENGINE": "chat.storage.mysql"}}
REDIS_URL = check_redis_url("REDIS_URL", env.str("REDIS_URL", Redis(DATA_DIR).url))
CACHE_URL = check_redis_url("CACHE_URL", env.str("CACHE_URL", REDIS_URL))
CACHES = {
    "default": {
        "BACKEND": "django_redis.cache.RedisCache",
        "LOCATION": [CACHE_URL],  # as a string it would be split at a cluster's commas
        "KEY_PREFIX": "tc-cache",
        "OPTIONS": {"CLIENT_CLASS": "chat.storage.cache.OwnKeysClient"},
    }
}

TIDECHAT_BACKUP_DIR = env.str("TIDECHAT_BACKUP_DIR", "")
TIDECHAT_BACKUP_PASSPHRASE = env.str("TIDECHAT_BACKUP_PASSPHRASE", "")
TIDECHAT_METRICS_TOKEN = env.str("TIDECHAT_METRICS_TOKEN", "")
