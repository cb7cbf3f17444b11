"""Chats that would look the same as one that is about to be made."""

from collections.abc import Sequence

from django.db.models import Count, Q, QuerySet

from chat.identity import people
from chat.identity.actor import Actor
from chat.identity.visibility import chats_for
from chat.models import Chat, ChatMember

MOST = 10


def channels_titled(title: str) -> QuerySet[Chat]:
    """In any letter case, private ones too."""
    return Chat.objects.filter(kind=Chat.Kind.CHANNEL, title__iexact=" ".join(title.split()))


def of_channel(actor: Actor, title: str) -> list[Chat]:
    """Only those that the actor may know of."""
    known = channels_titled(title).filter(pk__in=chats_for(actor))
    return list(known.order_by("archived", "pk")[:MOST])


def of_group(actor: Actor, usernames: Sequence[str]) -> list[Chat]:
    """The groups of exactly these people and the actor."""
    user_ids = {actor.id, *(user.pk for user in people.find_all_active(actor, usernames))}
    groups = Chat.objects.filter(kind=Chat.Kind.GROUP, pk__in=_chats_of(actor)).annotate(
        active=Count("members", filter=Q(members__user__is_active=True)),
        named=Count("members", filter=Q(members__user__in=user_ids)),
    )
    same = groups.filter(active=len(user_ids), named=len(user_ids))
    return list(same.order_by("archived", "pk")[:MOST])


def _chats_of(actor: Actor) -> QuerySet[ChatMember, int]:
    return ChatMember.objects.filter(user=actor.id).values_list("chat", flat=True)
