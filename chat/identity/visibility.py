"""Whom and what somebody may know of. A guest knows their own chats, and the people in them.

Whatever lists people or chats for a caller, or finds one by a name or an id that the caller gave,
starts from these sets. What is outside them is answered as if it did not exist.
"""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from chat.errors import Forbidden
from chat.identity.actor import Actor
from chat.models import Chat, ChatMember, MentionGroup, User

# For a command, which knows of everybody.
SERVER = Actor(0)


def people_for(actor: Actor) -> QuerySet[User]:
    """Deactivated and erased accounts too."""
    if not actor.is_guest:
        return User.objects.all()
    return User.objects.filter(_is_or_shares_a_chat_with(actor.id))


def knows_of(actor: Actor, user_id: int) -> bool:
    """For an id that is looked up elsewhere. It costs a query only for a guest."""
    return not actor.is_guest or people_for(actor).filter(pk=user_id).exists()


def chats_for(actor: Actor) -> QuerySet[Chat]:
    """Their own, and the public channels that they may browse."""
    joined = Exists(ChatMember.objects.filter(chat=OuterRef("pk"), user=actor.id))
    public = Q(kind=Chat.Kind.CHANNEL, private=False)
    return Chat.objects.filter(joined if actor.is_guest else joined | public)


def public_channels_for(actor: Actor) -> QuerySet[Chat]:
    known = chats_for(actor) if actor.is_guest else Chat.objects
    return known.filter(kind=Chat.Kind.CHANNEL, private=False)


def groups_for(actor: Actor) -> QuerySet[MentionGroup]:
    """A guest knows of a group through somebody who is in it."""
    if not actor.is_guest:
        return MentionGroup.objects.all()
    return MentionGroup.objects.filter(
        Exists(people_for(actor).filter(mention_groups=OuterRef("pk")))
    )


def guests_unaware_of(user_id: int) -> list[int]:
    guests = User.objects.filter(is_guest=True, is_active=True)
    return list(guests.exclude(_is_or_shares_a_chat_with(user_id)).values_list("pk", flat=True))


def refuse_guest(actor: Actor) -> None:
    if actor.is_guest:
        raise Forbidden(_("Guests cannot do this. Ask a member of the team."), code="guest")


def _is_or_shares_a_chat_with(user_id: int) -> Q:
    chats = ChatMember.objects.filter(user=user_id).values("chat")
    return Q(pk=user_id) | Q(pk__in=ChatMember.objects.filter(chat__in=chats).values("user"))
