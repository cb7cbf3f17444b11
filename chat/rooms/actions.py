"""Creating, changing and deleting chats."""

from collections.abc import Sequence

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from chat.errors import Invalid
from chat.identity import people
from chat.identity.actor import Actor
from chat.identity.visibility import refuse_guest
from chat.models import Chat, ChatMember, User
from chat.rooms import access, membership
from chat.storage import events
from chat.storage.limits import throttle


def create_channel(
    actor: Actor, title: str, usernames: Sequence[str] = (), *, private: bool, topic: str = ""
) -> Chat:
    refuse_guest(actor)
    channel = Chat(kind=Chat.Kind.CHANNEL, title=title, topic=topic, private=private)
    return _create(actor, channel, _others(actor, usernames))


def create_group(actor: Actor, usernames: Sequence[str]) -> Chat:
    others = _others(actor, usernames)
    if not others:
        raise Invalid(_("Name the people to start a group with."))
    return _create(actor, Chat(kind=Chat.Kind.GROUP, private=True), others)


def open_direct(actor: Actor, usernames: Sequence[str]) -> Chat:
    """The one chat of these two people. With oneself, that is the saved messages."""
    others = _others(actor, usernames)
    if not usernames or len(others) > 1:
        raise Invalid(_("A direct chat is with exactly one person. For more, start a group."))
    return _chat_of_pair(actor.id, others[0].pk) if others else saved_chat(actor.id)


def saved_chat(user_id: int) -> Chat:
    return _chat_of_pair(user_id, user_id)


@transaction.atomic
def update(actor: Actor, chat_id: int, **changes: object) -> None:
    """Changes any of `title`, `topic`, `private` and `archived`."""
    chat = access.lock(chat_id)
    require = access.require_owner if "private" in changes else access.require_manager
    access.audit_staff(
        actor, require(actor, chat_id), gettext_noop("Changed: %(fields)s"), fields=list(changes)
    )
    if chat.kind != Chat.Kind.CHANNEL and {"title", "private"} & changes.keys():
        raise Invalid(_("Only a channel has a title, or can be public."))
    for name, value in changes.items():
        setattr(chat, name, value)
    _tidy_and_save(chat)


def set_muted(actor: Actor, chat_id: int, *, muted: bool) -> None:
    ChatMember.objects.filter(pk=access.membership(actor, chat_id).pk).update(muted=muted)
    events.tell_user(actor.id, {"type": "chat_changed", "chat_id": chat_id})


@transaction.atomic
def delete(actor: Actor, chat_id: int) -> None:
    chat = access.lock(chat_id)
    access.require_owner(actor, chat_id)
    chat.delete()


def _others(actor: Actor, usernames: Sequence[str]) -> list[User]:
    return [user for user in people.find_all_active(actor, usernames) if user.pk != actor.id]


@transaction.atomic
def _create(actor: Actor, chat: Chat, others: Sequence[User]) -> Chat:
    throttle("new-chat", actor.id, limit=200, seconds=3600)
    membership.require_not_blocked_by(actor, others)
    _tidy_and_save(chat)
    membership.enrol(chat.pk, [actor.id, *(user.pk for user in others)], owner_id=actor.id)
    return chat


@transaction.atomic
def _chat_of_pair(one_id: int, other_id: int) -> Chat:
    kind = Chat.Kind.SAVED if one_id == other_id else Chat.Kind.DIRECT
    chat, _created = Chat.objects.get_or_create(
        pair=Chat.pair_of(one_id, other_id), defaults={"kind": kind, "private": True}
    )
    membership.enrol(chat.pk, [one_id, other_id])
    return chat


def _tidy_and_save(chat: Chat) -> None:
    chat.title = " ".join(chat.title.split())
    chat.topic = " ".join(chat.topic.split())
    if chat.kind == Chat.Kind.CHANNEL and not chat.title:
        raise Invalid(_("A channel needs a title."))
    chat.clean_fields(exclude=["pair"])
    chat.save()
