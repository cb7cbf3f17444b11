"""Apps, middleware, templates, languages and logs."""

from logging import getLevelNamesMapping
from pathlib import Path
from zlib import crc32

from django import get_version
from django.core.exceptions import ImproperlyConfigured

from config.settings.environment import BASE_DIR, DEBUG, STATIC_DIR, TEMPLATES_DIR, env

INSTALLED_APPS = [
    "ops",
    "transfer",
    "integrations",
    "vk_pipeline",
    "attention",
    "search",
    "delayed",
    "retention",
    "chat",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "chat.web.middleware.Envelope",
    "django.middleware.security.SecurityMiddleware",
    "chat.web.middleware.CompressText",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "chat.web.idempotency.answer_repeats",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "chat.web.middleware.refuse_early",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "chat.web.visitor.personalise",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "config.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CSRF_FAILURE_VIEW = "chat.web.error_responses.csrf_failure"
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024

SESSION_ENGINE = "chat.storage.sessions"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATES_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "chat.web.visitor.page_context",
            ]
        },
    }
]

# Served from where they are, so there is no collectstatic step. The URL changes with any of them:
# browsers can keep them for good, and never mix the modules of two releases.
_static_files = sorted(path for path in STATIC_DIR.rglob("*") if path.is_file())
_static_version = crc32(b"".join([get_version().encode(), *map(Path.read_bytes, _static_files)]))
STATIC_URL = f"/static/{_static_version:08x}/"
STATICFILES_DIRS = [STATIC_DIR]
WHITENOISE_USE_FINDERS = True
WHITENOISE_AUTOREFRESH = DEBUG
WHITENOISE_MAX_AGE = 0 if DEBUG else 365 * 86400

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("ru", "Русский")]
LOCALE_PATHS = [BASE_DIR / "locale"]

_log_level = env.str("TIDECHAT_LOG_LEVEL", "WARNING").upper()
if _log_level not in getLevelNamesMapping():
    raise ImproperlyConfigured("TIDECHAT_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"request_id": {"()": "chat.web.logs.RequestId"}},
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s [%(request_id)s] %(message)s"}},
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "filters": ["request_id"], "formatter": "line"}
    },
    "root": {"handlers": ["stderr"], "level": _log_level},
    "loggers": {
        "django": {"handlers": []},
        # It would log paths, and some paths hold a secret. chat.error_reports logs what failed.
        "django.request": {"level": "CRITICAL"},
    },
}
