from importlib import import_module

from django.apps import AppConfig


class IntegrationsConfig(AppConfig):
    name = "integrations"

    def ready(self) -> None:
        import_module("integrations.webhooks.leaving")
        import_module("integrations.slack.layout")
        for module in (
            "conversations",
            "files",
            "history",
            "posting",
            "reactions",
            "scheduling",
            "users",
        ):
            import_module(f"integrations.web_api.{module}")
