"""What a `channel` or a `user` argument names."""

from threading import Lock

from cachetools import TTLCache, cached
from django.db.models import Exists, OuterRef, Q, QuerySet

from chat.errors import NotFound
from chat.identity.actor import Actor
from chat.identity.visibility import chats_for, people_for
from chat.messages.references import channel_name
from chat.models import Chat, ChatMember, User
from chat.rooms.access import no_such_chat
from chat.rooms.actions import open_direct
from integrations.slack import ids


def visible_to(actor: Actor) -> QuerySet[Chat]:
    """The actor's own chats come first."""
    joined = Exists(ChatMember.objects.filter(chat=OuterRef("pk"), user=actor.id))
    return chats_for(actor).order_by(joined.desc(), "archived", "pk")


def find_channel(actor: Actor, given: str) -> int:
    """By id or by name. A person stands for the direct chat with them. Actions check access."""
    return ids.number_in(given, "CD") or _look_up(actor, given)


def called(actor: Actor, name: str) -> int | None:
    wanted = channel_name(name)
    channels = visible_to(actor).filter(kind=Chat.Kind.CHANNEL).values_list("pk", "title")
    return next((id_ for id_, title in channels if wanted and channel_name(title) == wanted), None)


def find_user(actor: Actor, slack_id: str) -> User:
    users = people_for(actor).filter(is_erased=False).select_related("settings")
    if user := users.filter(pk=ids.find_user(slack_id) or 0).first():
        return user
    raise NotFound(f"Nobody has the id “{slack_id[:80]}”.", code="user_not_found")


@cached(TTLCache(ids.CACHED, ttl=2), lock=Lock())
def _look_up(actor: Actor, given: str) -> int:
    if chat_id := ids.find_chat(given):
        return chat_id
    named = Q(username__iexact=given[1:]) if given[:1] == "@" else Q(pk=ids.find_user(given) or 0)
    if user := people_for(actor).filter(named, is_active=True).first():
        return open_direct(actor, [user.username]).pk
    if given[:1] != "@" and (chat_id := called(actor, given)):
        return chat_id
    raise no_such_chat()
