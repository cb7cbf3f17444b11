from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chat.web import slots


class DelayedConfig(AppConfig):
    name = "delayed"
    verbose_name = _("Scheduling")

    def ready(self) -> None:
        import_module("delayed.awaiting")
        import_module("delayed.cleanup")
        import_module("delayed.leaving")
        for slot in ("head", "sidebar_links", "above_composer", "send_options"):
            slots.register(slot, f"delayed/{slot}.html")
