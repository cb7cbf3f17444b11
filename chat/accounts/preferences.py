"""A user's own settings."""

from django.db import transaction
from django.utils import translation

from chat.identity.actor import Actor
from chat.models import User, UserSettings
from chat.models.validators import time_zones


def update(actor: Actor, **changes: object) -> UserSettings:
    """Raises Django's ValidationError for a value that the model refuses."""
    with transaction.atomic():
        User.objects.select_for_update().get(pk=actor.id)
        settings = UserSettings.of(actor.id)
        for name, value in changes.items():
            setattr(settings, name, value)
        settings.time_zone = _as_spelled_officially(settings.time_zone)
        settings.full_clean()
        settings.own_choice = True
        settings.save()
    return settings


def note_browser_language(chosen: UserSettings) -> None:
    """While a request's language is active."""
    language = translation.get_language() or ""
    if not chosen.language and chosen.browser_language != language:
        # No `save`: it would overwrite what another request has just changed.
        UserSettings.objects.bulk_create(
            [UserSettings(user_id=chosen.user_id, browser_language=language)],
            update_conflicts=True,
            update_fields=["browser_language"],
        )


def _as_spelled_officially(typed: str) -> str:
    wanted = typed.strip().replace(" ", "_").casefold()
    return next((name for name in time_zones() if name.casefold() == wanted), typed)
