"""Puts changes to accounts on the audit trail, whether by an action, in admin or in a shell."""

from django.db.models.signals import pre_save
from django.dispatch import receiver
from django.utils.translation import gettext_noop

from chat.identity import audit
from chat.identity.audit import Kind
from chat.models import User

FLAGS = {
    ("is_active", True): (Kind.ACCOUNT, gettext_noop("Activated the account")),
    ("is_active", False): (Kind.ACCOUNT, gettext_noop("Deactivated the account")),
    ("is_staff", True): (Kind.ROLE, gettext_noop("Made an administrator")),
    ("is_staff", False): (Kind.ROLE, gettext_noop("Took administrator rights away")),
}


@receiver(pre_save, sender=User)
def record_changed_user(instance: User, update_fields: frozenset[str] | None, **_: object) -> None:
    stored = User.objects.filter(pk=instance.pk).first() if instance.pk else None
    if stored is None:
        return
    for (field, value), (kind, what) in FLAGS.items():
        is_saved = update_fields is None or field in update_fields
        if is_saved and getattr(instance, field) == value != getattr(stored, field):
            audit.record(None, kind, what, stored)
