from importlib import import_module

from django.apps import AppConfig

from chat.web import slots


class TransferConfig(AppConfig):
    name = "transfer"

    def ready(self) -> None:
        import_module("transfer.importing.notice_wording")
        slots.register("head", "transfer/head.html")
        slots.register("chat_details", "transfer/chat_details.html")
        slots.register("settings_nav", "transfer/settings_nav.html")
