from django.dispatch import receiver

from chat import signals
from chat.invites import store


@receiver(signals.chat_deleted)
def remove_links(chat_id: int, **_: object) -> None:
    store.remove_all(chat_id)
