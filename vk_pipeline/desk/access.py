"""A desk is its channel's: readers see it, writers work at it, and managers set it up."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.utils.translation import gettext as _

from chat.errors import Conflict, NotFound
from chat.identity.actor import Actor
from chat.rooms import access
from vk_pipeline.desk import tracking
from vk_pipeline.desk.models import Conversation, Desk


def desk_to_read(actor: Actor, chat_id: int) -> Desk:
    access.require_reader(actor, chat_id)
    return _required(tracking.current(chat_id))


@contextmanager
def desk_to_change(actor: Actor, chat_id: int) -> Iterator[Desk]:
    access.require_writer(actor, chat_id)
    with tracking.locked(chat_id) as desk:
        yield _required(desk)


def conversation_with(desk: Desk, peer_id: int) -> Conversation:
    found = desk.conversations.select_related("assignee__user").filter(peer_id=peer_id).first()
    if found is None:
        text = _("There is no such conversation. It may have been removed.")
        raise NotFound(text, code="unknown_conversation")
    return found


def _required(desk: Desk | None) -> Desk:
    if desk is None:
        raise Conflict(_("This channel has no VK desk."), code="vk_no_desk")
    return desk
