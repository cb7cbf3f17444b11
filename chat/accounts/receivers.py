"""Keeps Redis in step with accounts, however they change: by an action, in admin or in a shell."""

from functools import partial

from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db import transaction
from django.db.models.signals import post_delete, post_save, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from chat import signals
from chat.accounts import logins
from chat.accounts.factors import policy
from chat.identity import credentials, people
from chat.messages import written_times
from chat.models import ApiToken, Chat, ChatMember, User, UserSettings
from chat.models.user import AVAILABILITY_FIELDS
from chat.rooms.membership import dismiss


@receiver([post_save, post_delete], sender=User)
def follow_user(instance: User, update_fields: object = None, **_: object) -> None:
    if update_fields == {"last_login"}:
        return
    # Django keeps the raw password on the instance from `set_password` until the save ends.
    if getattr(instance, "_password", None) is not None:
        logins.end_all(instance.pk)
    credentials.follow_change(instance.pk)
    transaction.on_commit(partial(people.refresh, instance.pk))


@receiver(post_save, sender=User)
def require_factor_of_new_administrator(instance: User, **_: object) -> None:
    if instance.is_staff:
        policy.enforce(instance)


@receiver(post_save, sender=User)
def stop_and_start_bots_with_their_owner(instance: User, **_: object) -> None:
    """Or somebody who has been shown out would still get in with a bot's token.

    A guest has no bots either: one would see what the guest may not.
    """
    if not (instance.activity_changed or instance.guest_changed):
        return
    active, bots = instance.is_active and not instance.is_guest, instance.bots
    for bot in bots.filter(stopped_with_owner=True) if active else bots.filter(is_active=True):
        bot.is_active, bot.stopped_with_owner = active, not active
        bot.save(update_fields=["is_active", "stopped_with_owner"])


@receiver(post_delete, sender=ChatMember)
def take_bots_along(instance: ChatMember, origin: object, **_: object) -> None:
    """Or somebody who has left a private chat would go on reading it through their bot."""
    if getattr(origin, "model", type(origin)) is not Chat:
        bots = ChatMember.objects.filter(chat=instance.chat_id, user__bot_owner=instance.user_id)
        for bot in bots.filter(chat__private=True).exclude(chat__kind=Chat.Kind.DIRECT):
            dismiss(bot)


@receiver([post_save, post_delete], sender=ApiToken)
def follow_token(instance: ApiToken, **_: object) -> None:
    credentials.follow_change(instance.user_id)


@receiver(user_logged_in)
def start_login(request: HttpRequest, user: User, **_: object) -> None:
    logins.start(user.pk, request)


@receiver(user_logged_out)
def end_login(request: HttpRequest, user: User | None, **_: object) -> None:
    if user:
        credentials.remove_logins(user.pk, [request.session.session_key or ""])


@receiver(pre_save, sender=UserSettings)
def compare_settings(instance: UserSettings, **_: object) -> None:
    stored = UserSettings.of(instance.user_id)
    instance.history_changed = _history(stored) != _history(instance)
    instance.availability_changed = _availability(stored) != _availability(instance)


@receiver([post_save, post_delete], sender=UserSettings)
def announce_history_setting(instance: UserSettings, **_: object) -> None:
    if instance.history_changed:
        send = partial(signals.history_setting_changed.send, own_choice=instance.own_choice)
        transaction.on_commit(partial(send, UserSettings, user_id=instance.user_id))


@receiver(post_save, sender=UserSettings)
def announce_availability(instance: UserSettings, **_: object) -> None:
    def announce() -> None:
        written_times.forget_zone(user_id)
        people.tell_about(user_id, {"type": "availability_changed", "user_id": user_id})
        signals.availability_changed.send(UserSettings, user_id=user_id)

    user_id = instance.user_id
    if instance.availability_changed:
        transaction.on_commit(announce)


def _availability(settings: UserSettings) -> list[object]:
    return [getattr(settings, name) for name in ("time_zone", *AVAILABILITY_FIELDS)]


def _history(settings: UserSettings) -> tuple[str, int | None]:
    return settings.history_type, settings.history_value
