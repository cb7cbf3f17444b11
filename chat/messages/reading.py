"""Reading messages as a member."""

from collections.abc import Sequence
from functools import partial

from typing_extensions import TypedDict

from chat.history import append, read
from chat.history.rewrite import message_gone
from chat.identity.actor import Actor
from chat.messages.expiry import first_expiry
from chat.messages.present import Message, present
from chat.rooms import access

# Of a thread or of the pins, the newest this many.
MAX_LISTED = 500


class MessagePage(TypedDict):
    messages: list[Message]
    first_seq: int
    last_seq: int
    revision: int
    max_age: int | None
    has_older: bool
    has_newer: bool
    # Before `first_seq` there are only kept messages. These two are their limits.
    first_kept_seq: int
    kept_max_age: int | None


class KeptMessages(TypedDict):
    messages: list[Message]
    # When the oldest passes the site's ceiling.
    expires_at: str | None


def page(
    actor: Actor,
    chat_id: int,
    *,
    after: int | None,
    before: int | None,
    limit: int,
    view: read.View = "all",
) -> MessagePage:
    fetch = partial(
        read.page, chat_id, reader_id=actor.id, after=after, before=before, limit=limit, view=view
    )
    found = access.checked(actor, chat_id, fetch, write=False)
    return MessagePage(
        messages=present(chat_id, found.entries),
        first_seq=found.first_seq,
        last_seq=found.last_seq,
        revision=found.revision,
        max_age=found.max_age or None,
        has_older=bool(found.has_older),
        has_newer=bool(found.has_newer),
        first_kept_seq=found.first_kept_seq,
        kept_max_age=found.kept_max_age or None,
    )


def entry(actor: Actor, chat_id: int, seq: int) -> read.Entry:
    found = _pick(actor, chat_id, [seq])
    if not found:
        raise message_gone()
    return found[0]


def sent_seq(actor: Actor, chat_id: int, client_id: str) -> int | None:
    access.membership(actor, chat_id)
    return append.sent_seq(chat_id, actor.id, client_id)


def replies(actor: Actor, chat_id: int, seq: int) -> list[Message]:
    return present(chat_id, _pick(actor, chat_id, read.reply_seqs(chat_id, seq)))


def pins(actor: Actor, chat_id: int) -> list[Message]:
    return present(chat_id, _pick(actor, chat_id, read.pinned_seqs(chat_id)))


def kept(actor: Actor, chat_id: int) -> KeptMessages:
    entries = _pick(actor, chat_id, read.kept_seqs(chat_id))
    oldest = {read.Place(chat_id, one.seq): one for one in entries[:1]}
    return KeptMessages(messages=present(chat_id, entries), expires_at=first_expiry(oldest))


def _pick(actor: Actor, chat_id: int, seqs: Sequence[int]) -> list[read.Entry]:
    fetch = partial(read.pick, chat_id, seqs[-MAX_LISTED:], reader_id=actor.id)
    return list(access.checked(actor, chat_id, fetch, write=False).values())
