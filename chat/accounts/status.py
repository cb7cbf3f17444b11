"""A person's status, such as "Lunch, until 14:00"."""

from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _
from emoji import is_emoji

from chat.accounts import preferences
from chat.accounts.working_hours import MAX_AHEAD
from chat.errors import Invalid
from chat.identity.actor import Actor
from chat.messages.shortcodes import with_emoji
from chat.models import UserSettings
from chat.storage.clock import from_ms, now_ms
from chat.storage.limits import throttle

MAX_TEXT = 100


def set_status(
    actor: Actor,
    text: str = "",
    emoji: str = "",
    until: datetime | None = None,
    *,
    quiet: bool = False,
) -> UserSettings:
    """An `until` without an offset is read in the actor's time zone."""
    text, emoji = " ".join(text.split()), with_emoji(emoji.strip())
    if len(text) > MAX_TEXT:
        message = _("A status has at most %(limit)d characters.")
        raise Invalid(message % {"limit": MAX_TEXT}, code="text_too_long")
    if emoji and not is_emoji(emoji):
        raise Invalid(_("A status has one emoji, or none."), code="not_an_emoji")
    if not (text or emoji or quiet):
        raise Invalid(_("Write a status, or choose to pause notifications."), code="text_empty")
    if until:
        until = _checked_end(actor, until)
    # Every open tab on the site hears of it.
    throttle("status", actor.id, limit=30, seconds=60)
    return preferences.update(
        actor, status_text=text, status_emoji=emoji, status_until=until, status_quiet=quiet
    )


def clear_status(actor: Actor) -> UserSettings:
    return preferences.update(
        actor, status_text="", status_emoji="", status_until=None, status_quiet=False
    )


def _checked_end(actor: Actor, until: datetime) -> datetime:
    if timezone.is_naive(until):
        until = until.replace(tzinfo=UserSettings.of(actor.id).zone)
    now = from_ms(now_ms())
    if until <= now:
        raise Invalid(_("That time is in the past. Choose a later one."), code="time_in_past")
    if until > now + MAX_AHEAD:
        raise Invalid(_("A status can end at most five years ahead."), code="time_too_far")
    return until
