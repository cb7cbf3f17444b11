"""A customer's earlier conversations: the parts of their thread that ended with a closing."""

from typing_extensions import TypedDict

from chat.history import read
from chat.identity.actor import Actor
from chat.messages.originals import excerpt_of
from chat.storage.clock import iso
from vk_pipeline.desk.access import conversation_with, desk_to_read
from vk_pipeline.desk.records import Step, meaning_of

MESSAGES_SEARCHED = 1000


class VkBeginning(TypedDict):
    seq: int
    sent_at: str
    excerpt: str


def beginnings(actor: Actor, chat_id: int, peer_id: int) -> list[VkBeginning]:
    """The customer's first message in each, the latest first, without the present one."""
    desk = desk_to_read(actor, chat_id)
    root = conversation_with(desk, peer_id).thread
    replies = read.page(chat_id, view=root, limit=MESSAGES_SEARCHED).entries
    found, is_open = [], False
    for seq, record, _replies in [*read.pick(chat_id, [root]).values(), *replies]:
        meaning = meaning_of(record, desk.community.group_id)
        step = meaning and meaning.step
        if step is Step.ASKED and not is_open:
            excerpt = excerpt_of(record.body)
            found.append(VkBeginning(seq=seq, sent_at=iso(record.sent_at), excerpt=excerpt))
        if step in {Step.ASKED, Step.REOPENED, Step.CLOSED}:
            is_open = step is not Step.CLOSED
    return found[-2::-1]
