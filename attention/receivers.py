"""Follows what happens to accounts."""

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from attention.models import ChatLevel, Preferences, PushKey, Subscription
from attention.notifier import summaries
from chat import signals
from chat.models import User
from chat.storage.clock import now_ms


@receiver(signals.availability_changed)
def see_whether_back(user_id: int, **_: object) -> None:
    summaries.look_again([user_id], now_ms())


@receiver(post_save, sender=User)
def forget_erased(instance: User, **_: object) -> None:
    if instance.is_erased:
        Subscription.objects.filter(user=instance).delete()
        Preferences.objects.filter(user=instance).delete()
        ChatLevel.objects.filter(member__user=instance).delete()
        summaries.look_again([instance.pk], now_ms())


@receiver(post_delete, sender=PushKey)
def end_subscriptions_with_their_key(**_: object) -> None:
    """Each browser subscribes anew at its next visit."""
    Subscription.objects.all().delete()
