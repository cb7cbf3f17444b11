"""Puts webhooks on the audit trail, however they change."""

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver
from django.utils.translation import gettext_noop

from chat.identity import audit
from integrations.models import Webhook


@receiver(post_save, sender=Webhook)
def record_saved(instance: Webhook, created: bool, **_: object) -> None:
    if created:
        _record(gettext_noop("Made the webhook “%(name)s”"), instance)
    else:
        what = gettext_noop("Handed the webhook “%(name)s” over to %(taker)s")
        _record(what, instance, taker=instance.creator.username)


@receiver(post_delete, sender=Webhook)
def record_removed(instance: Webhook, **_: object) -> None:
    _record(gettext_noop("Removed the webhook “%(name)s”"), instance)


def _record(what: str, webhook: Webhook, **details: str) -> None:
    audit.record(None, audit.Kind.WEBHOOK, what, webhook.chat, name=webhook.name, **details)
