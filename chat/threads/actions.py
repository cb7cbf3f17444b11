"""Reading, listing and following threads."""

from functools import partial

from typing_extensions import TypedDict

from chat.history import read, threads
from chat.identity.actor import Actor
from chat.messages import reading
from chat.messages.present import Message, ThreadSummary, present, present_summary
from chat.messages.reading import MessagePage
from chat.messages.thread_roots import root_of
from chat.rooms import access


class Following(TypedDict):
    thread: int
    following: bool
    unread: int
    read_seq: int


class ThreadPage(MessagePage, Following):
    root: Message | None


class ListedThread(TypedDict):
    thread: int
    root: Message | None
    summary: ThreadSummary


class ThreadList(TypedDict):
    threads: list[ListedThread]
    # For the next page, or None after the last.
    before: int | None


def page(
    actor: Actor, chat_id: int, seq: int, *, after: int | None, before: int | None, limit: int
) -> ThreadPage:
    root = root_of(actor, chat_id, seq)
    replies = reading.page(actor, chat_id, after=after, before=before, limit=limit, view=root)
    message = _roots(chat_id, [root]).get(root)
    return ThreadPage(**replies, **_following(actor, chat_id, root), root=message)


def latest(actor: Actor, chat_id: int, *, before: int, limit: int) -> ThreadList:
    fetch = partial(threads.latest, chat_id, reader_id=actor.id, before=before, limit=limit)
    found = access.checked(actor, chat_id, fetch, write=False)
    roots = _roots(chat_id, [one.root for one in found])
    listed = [
        ListedThread(thread=root, root=roots.get(root), summary=present_summary(summary))
        for root, _end_seq, summary in found
        if summary
    ]
    return ThreadList(threads=listed, before=found[-1].end_seq if len(found) == limit else None)


def follow(actor: Actor, chat_id: int, seq: int, *, on: bool) -> Following:
    root = root_of(actor, chat_id, seq)
    change = partial(threads.change, chat_id, actor.id, root, "follow" if on else "leave")
    access.checked(actor, chat_id, change, write=False)
    return _following(actor, chat_id, root)


def _roots(chat_id: int, seqs: list[int]) -> dict[int, Message]:
    messages = present(chat_id, list(read.pick(chat_id, seqs).values()))
    return {message["seq"]: message for message in messages}


def _following(actor: Actor, chat_id: int, root: int) -> Following:
    follows, unread, read_seq = threads.following(chat_id, actor.id, root)
    return Following(thread=root, following=follows, unread=unread, read_seq=read_seq)
