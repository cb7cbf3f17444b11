"""One chat as a member sees it, read a page at a time."""

from collections.abc import Iterator

from chat.history import read
from chat.history.record import NOT_ARCHIVED
from chat.identity.actor import Actor
from chat.messages.present import Message, present
from chat.models import UserSettings
from chat.rooms import access, listing, member_list
from chat.storage.clock import now_ms


class Transcript:
    def __init__(self, actor: Actor, chat_id: int) -> None:
        self.chat = listing.one_chat(actor, chat_id)
        access.require_reader(actor, chat_id)
        self.members = member_list.everyone(actor, chat_id)
        self.zone = UserSettings.of(actor.id).zone
        self.made_at = now_ms()
        self._reader_id = actor.id

    def pages(self) -> Iterator[list[Message]]:
        """Up to where the chat ended when this began. It breaks off if the reader is removed."""
        chat_id, after, before = self.chat["id"], 0, self.chat["last_seq"] + 1
        while entries := read.page(
            chat_id, reader_id=self._reader_id, after=after, before=before, limit=read.SCAN_BATCH
        ).entries:
            if shown := [one for one in entries if one.record.body.code != NOT_ARCHIVED]:
                yield present(chat_id, shown)
            after = entries[-1].seq
