"""Puts every choice about keeping history on the audit trail, also one made in admin."""

from django.db.models import Model
from django.db.models.signals import post_save, pre_delete, pre_save
from django.dispatch import receiver
from django.utils import translation
from django.utils.translation import gettext_noop

from chat.identity import audit
from chat.models import UserSettings
from retention.models import ChatPolicy, Override, SitePolicy

UNITS = {
    86_400: gettext_noop("days kept"),
    3600: gettext_noop("hours kept"),
    60: gettext_noop("minutes kept"),
    1: gettext_noop("seconds kept"),
}
NONE = gettext_noop("none")


@receiver(pre_save, sender=SitePolicy)
def record_site_policy(instance: SitePolicy, **_: object) -> None:
    _record_site_changes(SitePolicy.current(), instance)


@receiver(pre_delete, sender=SitePolicy)
def record_deleted_site_policy(instance: SitePolicy, **_: object) -> None:
    _record_site_changes(instance, SitePolicy())


@receiver(pre_save, sender=ChatPolicy)
def record_chat_policy(instance: ChatPolicy, **_: object) -> None:
    stored = ChatPolicy.objects.filter(pk=instance.pk).first() or ChatPolicy()
    _record_chat_changes(instance.chat, stored, instance)


@receiver(pre_delete, sender=ChatPolicy)
def record_deleted_chat_policy(instance: ChatPolicy, origin: object, **_: object) -> None:
    if getattr(origin, "model", type(origin)) is ChatPolicy:
        _record_chat_changes(instance.chat, instance, ChatPolicy())


@receiver(pre_save, sender=Override)
def record_override(instance: Override, **_: object) -> None:
    if not Override.objects.filter(pk=instance.pk, type=instance.type, value=instance.value):
        what = gettext_noop("Changed %(name)s's setting for this chat (%(unit)s: %(amount)s)")
        name, rule = instance.member.user.username, _rule(instance.type, instance.value)
        _record(what, instance.member.chat, name=name, **rule)


@receiver(pre_delete, sender=Override)
def record_deleted_override(instance: Override, origin: object, **_: object) -> None:
    is_stored = Override.objects.filter(pk=instance.pk).exists()
    if is_stored and getattr(origin, "model", type(origin)) is Override:
        what = gettext_noop("Removed %(name)s's setting for this chat")
        _record(what, instance.member.chat, name=instance.member.user.username)


@receiver(post_save, sender=UserSettings)
def record_own_setting(instance: UserSettings, **_: object) -> None:
    if instance.history_changed:
        what = gettext_noop("Changed the account's history setting (%(unit)s: %(amount)s)")
        _record(what, instance.user, **_rule(instance.history_type, instance.history_value))


def _record_site_changes(old: SitePolicy, new: SitePolicy) -> None:
    for field in SitePolicy._meta.fields:
        before, after = getattr(old, field.name), getattr(new, field.name)
        if field.editable and before != after:
            with translation.override(None):
                label = str(field.verbose_name)
            what = gettext_noop("Changed “%(setting)s” from %(old)s to %(new)s")
            _record(what, None, setting=[label], old=_shown(before), new=_shown(after))


def _record_chat_changes(chat: Model, old: ChatPolicy, new: ChatPolicy) -> None:
    if new.hold and new.hold != old.hold:
        _record(gettext_noop("Put the chat on hold"), chat)
    elif old.hold and not new.hold:
        _record(gettext_noop("Lifted the chat's hold"), chat)
    if (new.type, new.value) != (old.type, old.value):
        what = gettext_noop("Changed the channel's rule (%(unit)s: %(amount)s)")
        _record(what, chat, **_rule(new.type, new.value))


def _rule(kind: str, value: int | None) -> dict[str, audit.Detail]:
    if value is None:
        return {"unit": [gettext_noop("rule")], "amount": [NONE]}
    if kind == UserSettings.HistoryType.COUNT:
        return {"unit": [gettext_noop("messages kept")], "amount": value}
    seconds = next(seconds for seconds in UNITS if value % seconds == 0)
    return {"unit": [UNITS[seconds]], "amount": value // seconds}


def _shown(value: int | None) -> audit.Detail:
    if isinstance(value, bool):
        return [gettext_noop("on") if value else gettext_noop("off")]
    return [NONE] if value is None else value


def _record(what: str, target: Model | None, **details: audit.Detail) -> None:
    audit.record(None, audit.Kind.RETENTION, what, target, **details)
