from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _

from chat.web import slots


class RetentionConfig(AppConfig):
    name = "retention"
    verbose_name = _("Retention")

    def ready(self) -> None:
        from chat.accounts import setup
        from retention.forms import FirstStartForm

        import_module("retention.audited")
        import_module("retention.receivers")
        setup.extra_forms.append(FirstStartForm)
        for slot in ("head", "chat_header", "history_top", "settings_nav"):
            slots.register(slot, f"retention/{slot}.html")
