"""Conversations as the API gives them. A customer's name is read from their messages."""

from collections.abc import Mapping, Sequence
from typing import Literal, cast

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.history import read
from chat.history.read import Entry
from chat.messages.originals import excerpt_of
from chat.storage.clock import iso
from vk_pipeline.desk.models import FIRST_GROUP_PEER, Conversation, Desk, State
from vk_pipeline.desk.records import Meaning, Step, meaning_of

StateName = Literal["waiting", "answered", "closed"]


class VkConversation(TypedDict):
    peer_id: int
    name: str
    picture: str | None
    link: str
    thread: int
    state: StateName
    assignee: str | None
    assignee_name: str | None
    waiting_since: str | None
    due_at: str | None
    last_seq: int
    last_at: str | None
    excerpt: str


def present(desk: Desk, ids: Sequence[int]) -> list[VkConversation]:
    rows = Conversation.objects.select_related("assignee__user").filter(pk__in=ids)
    by_id = {one.pk: one for one in rows.annotate(picture_at=F("picture__fetched_at"))}
    seqs = {seq for one in by_id.values() for seq in (one.thread, one.customer_seq, one.last_seq)}
    entries = read.pick(desk.chat_id, seqs)
    return [_present(desk, by_id[pk], by_id[pk].picture_at, entries) for pk in ids if pk in by_id]


def _present(
    desk: Desk, one: Conversation, picture_at: int | None, entries: Mapping[int, Entry]
) -> VkConversation:
    last, due_at = entries.get(one.last_seq), desk.due_at(one)
    place = [desk.chat_id, one.thread]
    return VkConversation(
        peer_id=one.peer_id,
        name=_name(desk, one, entries),
        picture=f"{reverse('vk-picture', args=place)}?v={picture_at}" if picture_at else None,
        link=_link(desk, one),
        thread=one.thread,
        state=cast(StateName, one.state),
        assignee=one.assignee.user.username if one.assignee else None,
        assignee_name=one.assignee.user.name if one.assignee else None,
        waiting_since=iso(one.waiting_since) if one.state == State.WAITING else None,
        due_at=iso(due_at) if due_at else None,
        last_seq=one.last_seq,
        last_at=iso(last.record.sent_at) if last else None,
        excerpt=excerpt_of(last.record.body) if last else "",
    )


def _name(desk: Desk, one: Conversation, entries: Mapping[int, Entry]) -> str:
    if one.is_group:
        return _("Group conversation %(number)d") % {"number": one.peer_id - FIRST_GROUP_PEER}
    asked = Meaning(one.peer_id, Step.ASKED)
    for seq in (one.customer_seq, one.thread):
        if seq in entries and meaning_of(entries[seq].record, desk.community.group_id) == asked:
            return entries[seq].record.body.author_name or str(one)
    return str(one)


def _link(desk: Desk, one: Conversation) -> str:
    """A group conversation has no page, so it opens among the community's messages."""
    if one.is_group:
        return f"https://vk.com/gim{desk.community.group_id}?sel=c{one.peer_id - FIRST_GROUP_PEER}"
    return f"https://vk.com/{one}"
