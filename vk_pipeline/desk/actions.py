"""Taking, assigning, closing and reopening a conversation."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from chat.accounts.mail import writing_to
from chat.errors import Conflict, Invalid
from chat.history import threads
from chat.history.append import append
from chat.history.record import Body, Kind
from chat.identity import people
from chat.identity.actor import Actor
from chat.messages import actions as messages
from chat.messages.notices import as_text
from chat.models import ChatMember
from vk_pipeline.desk import switching
from vk_pipeline.desk.access import conversation_with, desk_to_change
from vk_pipeline.desk.models import Conversation, State
from vk_pipeline.desk.records import CLOSED_NOTICE, REOPENED_NOTICE


def assign(actor: Actor, chat_id: int, peer_id: int, username: str, *, unless_taken: bool) -> None:
    """A colleague is told by a mention in the thread."""
    with desk_to_change(actor, chat_id) as desk:
        conversation = conversation_with(desk, peer_id)
        user = people.find_active(actor, username)
        member = user.memberships.filter(chat=chat_id).first()
        if member is None:
            text = _("%(name)s is not in this channel.") % {"name": user.name}
            raise Invalid(text, code="not_a_member")
        if conversation.assignee == member:
            return
        if conversation.assignee and unless_taken:
            text = _("%(name)s has just taken this conversation.")
            raise Conflict(text % {"name": conversation.assignee.user.name}, code="vk_taken")
        give(conversation, member)
        if user.pk != actor.id:
            with writing_to(user):
                text = _("@%(username)s this conversation is yours now.")
            note = text % {"username": user.username}
            messages.send(actor, chat_id, note, thread=conversation.thread)


def give(conversation: Conversation, member: ChatMember) -> None:
    conversation.assignee, conversation.reminded = member, False
    conversation.save(update_fields=["assignee", "reminded"])
    threads.change(member.chat_id, member.user_id, conversation.thread, "follow")
    switching.announce(member.chat_id)


def unassign(actor: Actor, chat_id: int, peer_id: int) -> None:
    with desk_to_change(actor, chat_id) as desk:
        conversation = conversation_with(desk, peer_id)
        conversation.assignee, conversation.reminded = None, False
        conversation.save(update_fields=["assignee", "reminded"])
        switching.announce(chat_id)


def close(actor: Actor, chat_id: int, peer_id: int, *, seen: int | None) -> None:
    with desk_to_change(actor, chat_id) as desk:
        conversation = conversation_with(desk, peer_id)
        if seen is not None and conversation.customer_seq > seen:
            text = _("The customer has just written again, so the conversation stays open.")
            raise Conflict(text, code="vk_customer_wrote")
        if conversation.state != State.CLOSED:
            _post_notice(actor, conversation, CLOSED_NOTICE)


def reopen(actor: Actor, chat_id: int, peer_id: int) -> None:
    with desk_to_change(actor, chat_id) as desk:
        conversation = conversation_with(desk, peer_id)
        if conversation.state != State.WAITING:
            _post_notice(actor, conversation, REOPENED_NOTICE)


def _post_notice(actor: Actor, conversation: Conversation, code: str) -> None:
    community = conversation.desk.community
    params = {"group_id": community.group_id, "peer_id": conversation.peer_id, "by": actor.id}
    body = Body(code=code, params=params, thread=conversation.thread)
    append(community.chat_id, body, kind=Kind.NOTICE)


def word_closing(params: Mapping[str, Any]) -> str:
    return _("%(name)s closed the conversation.") % {"name": _name(params["by"])}


def word_reopening(params: Mapping[str, Any]) -> str:
    return _("%(name)s put the conversation back in the queue.") % {"name": _name(params["by"])}


def _name(user_id: int) -> str:
    person = people.by_id([user_id]).get(user_id)
    return as_text(person["name"]) if person else _("Deleted account")
