"""Lists of conversations. Each reads its own page of an index, however long the past is."""

from collections.abc import Iterator, Sequence
from typing import Literal

from django.db.models import Count, Q, QuerySet
from typing_extensions import TypedDict

from chat.identity.actor import Actor
from chat.rooms import access
from vk_pipeline import health
from vk_pipeline.desk import tracking
from vk_pipeline.desk.access import desk_to_read
from vk_pipeline.desk.models import Conversation, State
from vk_pipeline.desk.present import VkConversation, present
from vk_pipeline.models import Community

Stoppage = Literal["paused", "no_pipeline"]
MOST_WAITING_THREADS = 1000


class VkQueue(TypedDict):
    conversations: list[VkConversation]
    has_more: bool
    # Of the whole desk: how many wait, and how many of those are the caller's.
    waiting: int
    waiting_for_me: int
    # Why nothing comes from VK or goes there.
    stopped: Stoppage | None


class VkLink(TypedDict):
    chat_id: int
    has_desk: bool
    waiting: int
    # The newest of their threads.
    waiting_threads: list[int]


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
        stopped=_stoppage(desk.community),
    )


def _stoppage(community: Community) -> Stoppage | None:
    if community.paused:
        return "paused"
    return None if health.read() else "no_pipeline"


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
    if desk is None:
        return VkLink(chat_id=chat_id, has_desk=False, waiting=0, waiting_threads=[])
    # Sorted here, or MySQL might walk the index of threads through the whole past.
    threads = desk.conversations.filter(state=State.WAITING).values_list("thread", flat=True)
    newest = sorted(threads)[-MOST_WAITING_THREADS:]
    return VkLink(chat_id=chat_id, has_desk=True, waiting=len(threads), waiting_threads=newest)
