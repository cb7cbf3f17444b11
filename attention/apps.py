from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chat.web import slots


class AttentionConfig(AppConfig):
    name = "attention"
    verbose_name = _("Notifications")

    def ready(self) -> None:
        import_module("attention.receivers")
        slots.register("settings_nav", "attention/settings_nav.html")
