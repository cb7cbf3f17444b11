from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_save

from chat.web import slots

WITH_METHODS = (
    "apps",
    "conversations",
    "files",
    "history",
    "posting",
    "reactions",
    "scheduling",
    "users",
)


class IntegrationsConfig(AppConfig):
    name = "integrations"

    def ready(self) -> None:
        from chat.messages import completions
        from integrations.interactions import commands

        import_module("integrations.webhooks.audited")
        import_module("integrations.webhooks.leaving")
        import_module("integrations.slack.layout")
        for module in WITH_METHODS:
            import_module(f"integrations.web_api.{module}")
        completions.register("/", commands.complete)
        post_save.connect(commands.forget_with_bot, sender="chat.User")
        slots.register("head", "integrations/head.html")
        slots.register("settings_nav", "integrations/settings_nav.html")
