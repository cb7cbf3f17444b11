"""Answers to a customer, and what their author is told before one goes."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from chat.errors import Conflict
from chat.history import read
from chat.history.append import sent_seq
from chat.history.read import Entry
from chat.history.record import Body
from chat.identity import people
from chat.identity.actor import Actor
from chat.messages import references
from chat.messages.actions import post
from chat.messages.originals import excerpt_of
from chat.rooms import access
from delayed.actions import schedule_body
from delayed.store.entry import ScheduleEntry
from vk_pipeline import replies
from vk_pipeline.desk import actions, tracking, writing
from vk_pipeline.desk.access import conversation_with, desk_to_change
from vk_pipeline.desk.models import Conversation


def answer(
    actor: Actor,
    chat_id: int,
    peer_id: int,
    text: str,
    *,
    files: Sequence[str],
    seen: int | None,
    confirmed: bool,
    send_at: str | None,
    client_id: str | None,
) -> Entry | ScheduleEntry:
    """Under the desk's lock, so that of two answers given at once the second gets its warning."""
    with desk_to_change(actor, chat_id) as desk:
        conversation = conversation_with(desk, peer_id)
        group_id, thread = desk.community.group_id, conversation.thread
        body = replies.compose_answer(actor, chat_id, group_id, peer_id, text, files, thread=thread)
        if not (client_id and sent_seq(chat_id, actor.id, client_id)):
            warnings = list(_answers_since(actor, conversation, seen))
            if not confirmed:
                warnings += _doubts(actor, chat_id, peer_id, text)
            if warnings:
                raise Conflict("\n".join(warnings), code="vk_check_first")
        given = _give(actor, chat_id, body, send_at, client_id)
        if conversation.assignee is None:
            actions.give(conversation, access.membership(actor, chat_id))
    writing.announce(actor, chat_id, peer_id, writing=False)
    return given


def reply(
    actor: Actor,
    chat_id: int,
    seq: int,
    text: str,
    *,
    files: Sequence[str] = (),
    send_at: str | None = None,
    client_id: str | None = None,
) -> Entry | ScheduleEntry:
    """Quotes a message from VK. Where there is a desk, it goes into the customer's thread."""
    body = replies.compose_reply(actor, chat_id, seq, text, files)
    if desk := tracking.current(chat_id):
        known = desk.conversations.filter(peer_id=body.extra[replies.EXTRA_KEY]["peer_id"])
        body.thread = known.values_list("thread", flat=True).first()
    return _give(actor, chat_id, body, send_at, client_id)


def _give(
    actor: Actor, chat_id: int, body: Body, send_at: str | None, client_id: str | None
) -> Entry | ScheduleEntry:
    if send_at is None:
        return post(actor, chat_id, body, client_id=client_id or "")
    return schedule_body(actor, chat_id, body, send_at, client_id=client_id)


def _answers_since(actor: Actor, conversation: Conversation, seen: int | None) -> Iterator[str]:
    if seen is None:
        return
    later = conversation.answers.filter(seq__gt=seen).order_by("seq").values_list("seq", flat=True)
    for _seq, record, _replies in read.pick(conversation.desk.chat_id, later).values():
        if record.author_id != actor.id:
            author = people.by_id([record.author_id]).get(record.author_id)
            text = (
                _("%(name)s has answered since you began: “%(text)s”")
                if author
                else _("Somebody has answered on VK since you began: “%(text)s”")
            )
            yield text % {"name": author and author["name"], "text": excerpt_of(record.body)}


def _doubts(actor: Actor, chat_id: int, peer_id: int, text: str) -> Iterator[str]:
    for name in writing.colleagues(actor, chat_id, peer_id):
        yield _("%(name)s is writing an answer too.") % {"name": name}
    as_a_note = references.resolved(actor, chat_id, Body(text=text, typed=True))
    if as_a_note.mentions or as_a_note.groups:
        yield _("This mentions a colleague, as an internal note would. The customer will read it.")
