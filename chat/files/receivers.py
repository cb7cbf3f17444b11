from functools import partial

from django.db import transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver

from chat.files.sweep import sweep_released
from chat.models import Chat


@receiver(post_delete, sender=Chat)
def remove_files(instance: Chat, **_: object) -> None:
    """Connected after `rooms`' receiver, which erases the messages that hold them."""
    transaction.on_commit(partial(sweep_released, instance.pk))
