"""Marking messages as read."""

from functools import partial

from chat.history import read_marks, threads
from chat.identity.actor import Actor
from chat.messages.thread_roots import root_of
from chat.models import Chat
from chat.rooms import access
from chat.storage import events


def mark_read(actor: Actor, chat_id: int, seq: int, thread: int | None = None) -> None:
    if thread is not None:
        root = root_of(actor, chat_id, thread)
        change = partial(threads.change, chat_id, actor.id, root, "read", seq)
        access.checked(actor, chat_id, change, write=False)
        return
    advance = partial(read_marks.advance, chat_id, actor.id, seq)
    if moved_to := access.checked(actor, chat_id, advance, write=False):
        event = {"type": "read", "chat_id": chat_id, "user_id": actor.id, "seq": moved_to}
        # In a channel, how far somebody has read is nobody else's business.
        if Chat.objects.filter(pk=chat_id, kind=Chat.Kind.DIRECT).exists():
            events.tell_chat(chat_id, event)
        else:
            events.tell_user(actor.id, event)
