from importlib import import_module

from django.apps import AppConfig


class ChatConfig(AppConfig):
    name = "chat"

    def ready(self) -> None:
        import_module("chat.accounts.receivers")
        import_module("chat.rooms.receivers")
        import_module("chat.invites.receivers")
