"""What a person chooses to be told of."""

from collections.abc import Sequence

from django.db import transaction

from attention import keywords as words
from attention import rule
from attention.models import ChatLevel, Preferences
from attention.rule import Level
from chat.identity.actor import Actor
from chat.models import ChatMember
from chat.rooms import access
from chat.rooms.actions import set_muted


def level_of(member: ChatMember) -> Level:
    everything = member.chosen_level.everything if hasattr(member, "chosen_level") else None
    return rule.level_in(member.chat.kind, muted=member.muted, everything=everything)


def set_level(actor: Actor, chat_id: int, level: Level) -> None:
    if level != "nothing":
        chosen = ChatLevel(access.membership(actor, chat_id).pk, everything=level == "everything")
        ChatLevel.objects.bulk_create([chosen], update_conflicts=True, update_fields=["everything"])
    set_muted(actor, chat_id, muted=level == "nothing")


def preferences_of(user_id: int) -> Preferences:
    """The stored row, or an unsaved one with the defaults."""
    return Preferences.objects.filter(user=user_id).first() or Preferences(user_id=user_id)


@transaction.atomic
def set_preferences(
    actor: Actor, *, keywords: Sequence[str] | None = None, show_text: bool | None = None
) -> Preferences:
    Preferences.objects.get_or_create(user_id=actor.id)
    own = Preferences.objects.filter(user=actor.id)
    if keywords is not None:
        own.update(keywords=words.tidied(keywords))
    if show_text is not None:
        own.update(show_text=show_text)
    return own.get()
