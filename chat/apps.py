from importlib import import_module

from django.apps import AppConfig
from django.utils.translation import gettext_lazy


class ChatConfig(AppConfig):
    name = "chat"
    verbose_name = gettext_lazy("Chat")

    def ready(self) -> None:
        import_module("chat.accounts.receivers")
        import_module("chat.accounts.audited")
        import_module("chat.rooms.receivers")
        import_module("chat.files.receivers")
        import_module("chat.invite_links.receivers")
        import_module("chat.files.names").keep_uploaded_names()
