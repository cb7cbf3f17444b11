from django.dispatch import receiver

from chat import signals
from chat.history import invite_links


@receiver(signals.chat_deleted)
def remove_links(chat_id: int, **_: object) -> None:
    invite_links.remove_all(chat_id)
