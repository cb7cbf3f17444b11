"""Chats and their members, as one person sees them."""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import Count, Exists, OuterRef, Q
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.history.read_marks import read_states
from chat.identity import presence
from chat.identity.actor import Actor
from chat.identity.people import Person, person_of
from chat.identity.reach import Reach, reach_of
from chat.identity.visibility import public_channels_for
from chat.models import Block, Chat, ChatMember, User, UserSettings
from chat.rooms import access
from chat.storage.clock import iso

CHANNELS_SHOWN = 200


class Peer(Person):
    time_zone: str
    online: bool
    reach: Reach
    read_seq: int
    blocked: bool
    is_active: bool
    is_deleted: bool


class ChatSummary(TypedDict):
    id: int
    kind: str
    title: str
    topic: str
    private: bool
    archived: bool
    muted: bool
    role: str
    can_write: bool
    unread: int
    mentions: int
    unread_threads: int
    unread_roots: list[int]
    thread_mentions: int
    read_seq: int
    last_seq: int
    last_at: str | None
    peer: Peer | None


class PublicChannel(TypedDict):
    id: int
    title: str
    topic: str
    members: int
    joined: bool


def chats_of(actor: Actor) -> list[ChatSummary]:
    """The most recently active first."""
    memberships = ChatMember.objects.filter(user=actor.id).select_related("chat")
    summaries = _summarise(actor, list(memberships))
    return sorted(summaries, key=lambda chat: (chat["last_at"] or "", chat["id"]), reverse=True)


def one_chat(actor: Actor, chat_id: int) -> ChatSummary:
    return _summarise(actor, [access.membership(actor, chat_id)])[0]


def public_channels(actor: Actor, typed: str) -> list[PublicChannel]:
    """The largest first."""
    text = typed.strip().removeprefix("#")
    channels = public_channels_for(actor).filter(archived=False)
    found = channels.filter(Q(title__icontains=text) | Q(topic__icontains=text)).annotate(
        size=Count("members"),
        joined=Exists(ChatMember.objects.filter(chat=OuterRef("pk"), user=actor.id)),
    )
    return [
        PublicChannel(
            id=one.pk, title=one.title, topic=one.topic, members=one.size, joined=one.joined
        )
        for one in found.order_by("-size", "title")[:CHANNELS_SHOWN]
    ]


def title_of(chat: Chat, others: Sequence[User]) -> str:
    """A chat with no title of its own goes by the names of the other people in it."""
    if chat.kind == Chat.Kind.SAVED:
        return _("Saved messages")
    return chat.title or ", ".join(user.name for user in others) or _("Only you")


def _summarise(actor: Actor, memberships: Sequence[ChatMember]) -> list[ChatSummary]:
    others = _others_by_chat(actor, [member.chat for member in memberships])
    peers = {
        member.chat_id: others[member.chat_id][0]
        for member in memberships
        if member.chat.kind == Chat.Kind.DIRECT and others[member.chat_id]
    }
    peer_ids = {chat_id: user.pk for chat_id, user in peers.items()}
    states = read_states(actor.id, [member.chat_id for member in memberships], peer_ids)
    online = presence.online(list(peer_ids.values()))
    involved = Block.objects.filter(Q(blocker=actor.id) | Q(blocked=actor.id))
    blocks = set(involved.values_list("blocker_id", "blocked_id"))

    def summary(member: ChatMember) -> ChatSummary:
        chat, state, user = member.chat, states[member.chat_id], peers.get(member.chat_id)
        peer = None
        if user:
            chosen = user.settings if hasattr(user, "settings") else UserSettings()
            peer = Peer(
                **person_of(user),
                time_zone=chosen.time_zone,
                reach=reach_of(chosen),
                online=user.pk in online,
                read_seq=state.peer_read_seq,
                blocked=(actor.id, user.pk) in blocks,
                is_active=user.is_active,
                is_deleted=user.is_erased,
            )
        blocked = user is not None and bool({(actor.id, user.pk), (user.pk, actor.id)} & blocks)
        return ChatSummary(
            id=chat.pk,
            kind=chat.kind,
            title=title_of(chat, others[chat.pk]),
            topic=chat.topic,
            private=not chat.is_public,
            archived=chat.archived,
            muted=member.muted,
            role=member.role,
            can_write=not (chat.archived or blocked or (user and user.is_erased)),
            unread=state.unread,
            mentions=state.mentions,
            unread_threads=len(state.unread_roots),
            unread_roots=state.unread_roots,
            thread_mentions=state.thread_mentions,
            read_seq=state.read_seq,
            last_seq=state.last_seq,
            last_at=iso(state.last_time) if state.last_time else None,
            peer=peer,
        )

    return [summary(member) for member in memberships]


def _others_by_chat(actor: Actor, chats: Sequence[Chat]) -> dict[int, list[User]]:
    untitled = [chat.pk for chat in chats if chat.kind in {Chat.Kind.DIRECT, Chat.Kind.GROUP}]
    members = ChatMember.objects.filter(chat__in=untitled).exclude(user=actor.id)
    others = defaultdict(list)
    for member in members.select_related("user__settings").order_by("pk"):
        others[member.chat_id].append(member.user)
    return others
