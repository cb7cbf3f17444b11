from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class DelayedConfig(AppConfig):
    name = "delayed"
    verbose_name = _("Scheduling")

    def ready(self) -> None:
        import_module("delayed.cleanup")
