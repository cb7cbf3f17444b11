"""MySQL and Redis."""

from config.settings.environment import env

DATABASES = {"default": env.db("DATABASE_URL")}
REDIS_URL = env.str("REDIS_URL")
CACHE_URL = env.str("CACHE_URL", REDIS_URL)

CACHES = {
    "default": {
        "BACKEND": "django_redis.cache.RedisCache",
        "LOCATION": CACHE_URL,
        "KEY_PREFIX": "tc-cache",
        "OPTIONS": {"CLIENT_CLASS": "chat.storage.cache.OwnKeysClient"},
    }
}
