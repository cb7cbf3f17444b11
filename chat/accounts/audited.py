"""Puts changes to accounts on the audit trail, whether by an action, in admin or in a shell."""

from collections.abc import Iterator

from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver
from django.utils.translation import gettext_noop

from chat.identity import audit
from chat.identity.audit import Kind
from chat.models import ApiToken, User

Change = tuple[str, Kind, str, dict[str, audit.Detail]]

MADE_ADMINISTRATOR = gettext_noop("Made an administrator")
FLAGS = {
    ("is_active", True): (Kind.ACCOUNT, gettext_noop("Activated the account")),
    ("is_active", False): (Kind.ACCOUNT, gettext_noop("Deactivated the account")),
    ("is_staff", True): (Kind.ROLE, MADE_ADMINISTRATOR),
    ("is_staff", False): (Kind.ROLE, gettext_noop("Took administrator rights away")),
}


@receiver(post_save, sender=User)
def record_new_user(instance: User, created: bool, **_: object) -> None:
    if created and instance.is_bot:
        audit.record(None, Kind.BOT, gettext_noop("Made the bot"), instance)
    elif created:
        audit.record(None, Kind.ACCOUNT, gettext_noop("Created the account"), instance)
    if created and instance.is_staff:
        audit.record(None, Kind.ROLE, MADE_ADMINISTRATOR, instance)


@receiver(pre_save, sender=User)
def record_changed_user(instance: User, update_fields: frozenset[str] | None, **_: object) -> None:
    if instance.pk is None or update_fields == frozenset({"last_login"}):
        return
    if stored := User.objects.filter(pk=instance.pk).first():
        for field, kind, what, details in _changes(stored, instance):
            if update_fields is None or field in update_fields:
                audit.record(None, Kind.BOT if stored.is_bot else kind, what, stored, **details)


def _changes(old: User, new: User) -> Iterator[Change]:
    """Each with its field. Addresses are left out, so that they go with a deleted account."""
    if new.is_erased and not old.is_erased:
        yield "is_erased", Kind.ACCOUNT, gettext_noop("Deleted the account"), {}
        return
    for (field, value), (kind, what) in FLAGS.items():
        if getattr(new, field) == value != getattr(old, field):
            yield field, kind, what, {}
    # Django keeps the raw password on the instance until the save ends, but not for a new hash.
    if getattr(new, "_password", None) is not None:
        yield "password", Kind.FACTOR, gettext_noop("Changed the password"), {}
    if new.email != old.email:
        yield "email", Kind.ACCOUNT, gettext_noop("Changed the email address"), {}
    if new.username != old.username:
        what = gettext_noop("Changed the username to %(name)s")
        yield "username", Kind.ACCOUNT, what, {"name": new.username}
    if new.bot_owner_id != old.bot_owner_id and new.bot_owner:
        what = gettext_noop("Handed the bot over to %(name)s")
        yield "bot_owner", Kind.BOT, what, {"name": new.bot_owner.username}


@receiver(post_save, sender=ApiToken)
def record_new_token(instance: ApiToken, created: bool, **_: object) -> None:
    if created:
        rights = gettext_noop("may only read") if instance.read_only else gettext_noop("may write")
        end = instance.expires_at
        audit.record(
            None,
            Kind.TOKEN,
            gettext_noop("Made the token “%(name)s” (%(rights)s; expires: %(end)s)"),
            instance.user,
            name=instance.name,
            rights=[rights],
            end=f"{end:%Y-%m-%d %H:%M} UTC" if end else [gettext_noop("never")],
        )


@receiver(post_delete, sender=ApiToken)
def record_revoked_token(instance: ApiToken, **_: object) -> None:
    what = gettext_noop("Revoked the token “%(name)s”")
    audit.record(None, Kind.TOKEN, what, instance.user, name=instance.name)
