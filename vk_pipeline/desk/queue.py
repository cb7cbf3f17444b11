"""Lists of conversations. Each reads its own page of an index, however long the past is."""

from collections.abc import Iterator, Sequence

from django.db.models import Count, Q, QuerySet
from typing_extensions import TypedDict

from chat.identity.actor import Actor
from chat.rooms import access
from vk_pipeline.desk import tracking
from vk_pipeline.desk.access import desk_to_read
from vk_pipeline.desk.models import Conversation, State
from vk_pipeline.desk.present import VkConversation, present
from vk_pipeline.models import Community


class VkQueue(TypedDict):
    conversations: list[VkConversation]
    has_more: bool
    # Of the whole desk: how many wait, and how many of those are the caller's.
    waiting: int
    waiting_for_me: int


class VkLink(TypedDict):
    chat_id: int
    has_desk: bool
    waiting: int


def page(
    actor: Actor,
    chat_id: int,
    *,
    state: str | None,
    mine: bool,
    thread: int | None,
    peer_id: int | None,
    offset: int,
    limit: int,
) -> VkQueue:
    desk = desk_to_read(actor, chat_id)
    own = Q(assignee=access.membership(actor, chat_id))
    rows = Conversation.objects.filter(own) if mine else desk.conversations.all()
    if thread is not None:
        rows = rows.filter(thread=thread)
    if peer_id is not None:
        rows = rows.filter(peer_id=peer_id)
    states = [state] if state else [State.WAITING, State.ANSWERED] if mine else State.values
    ids = list(_ids_in_order(rows, states, offset + limit + 1))[offset:]
    counts = desk.conversations.filter(state=State.WAITING).aggregate(
        everyone=Count("pk"), mine=Count("pk", filter=own)
    )
    return VkQueue(
        conversations=present(desk, ids[:limit]),
        has_more=len(ids) > limit,
        waiting=counts["everyone"],
        waiting_for_me=counts["mine"],
    )


def _ids_in_order(rows: QuerySet[Conversation], states: Sequence[str], most: int) -> Iterator[int]:
    """State by state: who has waited longest comes first, and otherwise the latest."""
    for state in states:
        order = ("waiting_since", "pk") if state == State.WAITING else ("-last_seq",)
        ids = list(rows.filter(state=state).order_by(*order).values_list("pk", flat=True)[:most])
        most -= len(ids)
        yield from ids


def links_of(actor: Actor) -> list[VkLink]:
    """The caller's channels that are linked to a community."""
    linked = Community.objects.filter(chat__members__user=actor.id, chat__archived=False)
    return [_link(chat_id) for chat_id in linked.order_by("pk").values_list("chat", flat=True)]


def _link(chat_id: int) -> VkLink:
    desk = tracking.current(chat_id)
    waiting = desk.conversations.filter(state=State.WAITING).count() if desk else 0
    return VkLink(chat_id=chat_id, has_desk=desk is not None, waiting=waiting)
