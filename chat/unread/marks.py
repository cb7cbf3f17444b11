"""Read marks, and the unread and mention counts that follow from them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chat.accounts.actor import Actor
from chat.live import events
from chat.models import Chat
from chat.rooms import access
from chat.storage import keys
from chat.storage.scripts import Script

STANDING = Script("chat/unread/lua/standing.lua", "read")
MARK_READ = Script("chat/unread/lua/mark_read.lua", "write_when_full")


class Standing(NamedTuple):
    unread: int
    mentions: int
    read_seq: int
    last_seq: int
    last_time: int
    peer_read_seq: int


def standings(
    user_id: int, chat_ids: Sequence[int], peer_ids: Mapping[int, int] | None = None
) -> dict[int, Standing]:
    peers = peer_ids or {}
    results = STANDING.many((keys.chat(id_), [id_, user_id, peers.get(id_, 0)]) for id_ in chat_ids)
    return {id_: Standing(*result) for id_, result in zip(chat_ids, results, strict=True)}


def mark_read(actor: Actor, chat_id: int, seq: int) -> None:
    def move() -> int:
        return int(MARK_READ(keys.chat(chat_id), [chat_id, actor.id, seq]))

    if moved_to := access.checked(actor, chat_id, move, write=False):
        event = {"type": "read", "chat_id": chat_id, "user_id": actor.id, "seq": moved_to}
        # In a channel, how far somebody has read is nobody else's business.
        if Chat.objects.filter(pk=chat_id, kind=Chat.Kind.DIRECT).exists():
            events.tell_chat(chat_id, event)
        else:
            events.tell_user(actor.id, event)
