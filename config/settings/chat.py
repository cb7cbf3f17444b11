"""The chat itself."""

from django.core.exceptions import ImproperlyConfigured

from config.settings.environment import DATA_DIR, env

AUTH_USER_MODEL = "chat.User"

TIDECHAT_RATE_LIMITS = env.bool("TIDECHAT_RATE_LIMITS", True)
TIDECHAT_TECHNICAL_ERRORS = env.bool("TIDECHAT_TECHNICAL_ERRORS", True)
TIDECHAT_MAX_UPLOAD_MB = env.int("TIDECHAT_MAX_UPLOAD_MB", 25)
if TIDECHAT_MAX_UPLOAD_MB < 1:
    raise ImproperlyConfigured("TIDECHAT_MAX_UPLOAD_MB must be at least 1.")

MEDIA_ROOT = DATA_DIR / "files"
STORAGES = {
    "default": {
        "BACKEND": env.str("TIDECHAT_FILE_STORAGE", "django.core.files.storage.FileSystemStorage"),
        "OPTIONS": env.json("TIDECHAT_FILE_STORAGE_OPTIONS", {}),
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
