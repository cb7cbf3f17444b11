"""How long history is kept."""

from django.core.exceptions import ImproperlyConfigured

from config.settings.environment import env

TIDECHAT_HISTORY_DEFAULT_COUNT = env.int("TIDECHAT_HISTORY_DEFAULT_COUNT", 1000)
TIDECHAT_RETENTION_GRACE_DAYS = env.float("TIDECHAT_RETENTION_GRACE_DAYS", 7)
TIDECHAT_PRUNE_ARCHIVE_DIR = env.str("TIDECHAT_PRUNE_ARCHIVE_DIR", "")

if TIDECHAT_HISTORY_DEFAULT_COUNT < 1:
    raise ImproperlyConfigured("TIDECHAT_HISTORY_DEFAULT_COUNT must be at least 1.")
if not 0 <= TIDECHAT_RETENTION_GRACE_DAYS <= 36_500:
    raise ImproperlyConfigured("TIDECHAT_RETENTION_GRACE_DAYS must be from 0 to 36500.")
