"""Marking messages as read and as unread."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial

from chat.history import read, read_marks, threads
from chat.history.read import Place
from chat.identity.actor import Actor
from chat.messages import reading
from chat.messages.thread_roots import root_of
from chat.models import Chat
from chat.rooms import access
from chat.storage import events


def mark_read(actor: Actor, chat_id: int, seq: int, thread: int | None = None) -> None:
    if thread is not None:
        _change_thread(actor, chat_id, root_of(actor, chat_id, thread), "read", seq)
        return
    advance = partial(read_marks.advance, chat_id, actor.id, seq)
    if moved_to := access.checked(actor, chat_id, advance, write=False):
        announce_read(actor, {chat_id: moved_to})


def mark_unread(actor: Actor, chat_id: int, seq: int, thread: int | None = None) -> None:
    """From this message on. A reply that is only in its thread needs no `thread`."""
    body = reading.entry(actor, chat_id, seq).record.body
    if thread is not None or not body.in_main_view:
        _change_thread(actor, chat_id, body.thread or seq, "unread", seq)
        return
    access.checked(actor, chat_id, partial(read_marks.go_back, chat_id, actor.id, seq), write=False)
    announce_change(actor, chat_id)


def mark_seen(actor: Actor, places: Iterable[Place]) -> None:
    """Unlike `mark_read`, it leaves the chat's earlier messages unread."""
    by_chat = defaultdict(list)
    for chat_id, seq in sorted(places):
        by_chat[chat_id].append(seq)
    for chat_id in by_chat:
        access.require_reader(actor, chat_id)
    for chat_id, seqs in by_chat.items():
        bodies = {seq: entry.record.body for seq, entry in read.pick(chat_id, seqs).items()}
        for root, seq in {body.thread: seq for seq, body in bodies.items() if body.thread}.items():
            _change_thread(actor, chat_id, root, "read", seq)
        if in_main := [seq for seq, body in bodies.items() if body.in_main_view]:
            mark = partial(read_marks.mark_seen, chat_id, actor.id, in_main)
            if moved_to := access.checked(actor, chat_id, mark, write=False):
                announce_read(actor, {chat_id: moved_to})
            announce_change(actor, chat_id)


def announce_read(actor: Actor, marks: dict[int, int]) -> None:
    direct = Chat.objects.filter(pk__in=marks, kind=Chat.Kind.DIRECT)
    shared = set(direct.values_list("pk", flat=True))
    for chat_id, seq in marks.items():
        event = {"type": "read", "chat_id": chat_id, "user_id": actor.id, "seq": seq}
        # In a channel, how far somebody has read is nobody else's business.
        if chat_id in shared:
            events.tell_chat(chat_id, event)
        else:
            events.tell_user(actor.id, event)


def announce_change(actor: Actor, chat_id: int | None) -> None:
    events.tell_user(actor.id, {"type": "unread_changed", "chat_id": chat_id, "thread": None})


def _change_thread(actor: Actor, chat_id: int, root: int, what: threads.Change, seq: int) -> None:
    change = partial(threads.change, chat_id, actor.id, root, what, seq)
    access.checked(actor, chat_id, change, write=False)
