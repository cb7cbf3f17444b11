"""Apps, middleware, templates and languages."""

from config.settings.environment import STATIC_DIR, TEMPLATES_DIR

INSTALLED_APPS = [
    "ops",
    "transfer",
    "vk_pipeline",
    "delayed",
    "retention",
    "chat",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
]
