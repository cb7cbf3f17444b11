"""Adding a record to the end of a chat."""

from hashlib import blake2b

from django.conf import settings

from chat.history import SYSTEM
from chat.history.indexes import index_members, pack
from chat.history.read import Entry
from chat.history.record import Body, Kind, Record, encode_body
from chat.storage import keys
from chat.storage.capacity import require_room
from chat.storage.limits import too_often
from chat.storage.scripts import Refused, Script

APPEND = Script("chat/history/lua/append.lua", "write")
# A prune posts notices, and has to work when Redis is full.
APPEND_NOTICE = Script("chat/history/lua/append.lua", "write_when_full")
SENT_SEQ = Script("chat/history/lua/sent_seq.lua", "read")

SEND_LIMIT = 300
SEND_WINDOW_SECONDS = 30


def append(
    chat_id: int,
    body: Body,
    *,
    author_id: int = 0,
    writer_id: int = SYSTEM,
    kind: Kind = Kind.TEXT,
    client_id: str = "",
) -> Entry:
    """A `client_id` among the author's last 1,000 in this chat gives the first entry again."""
    if kind != Kind.NOTICE:
        require_room()
    limit = SEND_LIMIT if writer_id != SYSTEM and settings.TIDECHAT_RATE_LIMITS else 0
    script = APPEND_NOTICE if kind == Kind.NOTICE else APPEND
    try:
        seq, stored = script(
            [
                *keys.chat(chat_id),
                _sent_key(chat_id, author_id),
                keys.in_chat(chat_id, f"rate:{writer_id}"),
            ],
            [
                *(chat_id, writer_id, kind.value, author_id),
                *(encode_body(body), pack(index_members(kind, body))),
                *(client_id, _digest(client_id)),
                *(limit, SEND_WINDOW_SECONDS),
            ],
        )
    except Refused as refusal:
        if refusal.reason.startswith("wait "):
            raise too_often(int(refusal.reason.removeprefix("wait "))) from None
        raise
    return Entry(
        seq, Record.decode(stored) if stored else Record(Kind.DELETED, 0, author_id, Body())
    )


def sent_seq(chat_id: int, author_id: int, client_id: str) -> int | None:
    """What `append` has stored under a `client_id`, if anything."""
    seq: int | None = SENT_SEQ([_sent_key(chat_id, author_id)], [_digest(client_id)])
    return seq


def _sent_key(chat_id: int, author_id: int) -> str:
    return keys.in_chat(chat_id, f"sent:{author_id}")


def _digest(client_id: str) -> bytes:
    return blake2b(client_id.encode(), digest_size=8).digest()
