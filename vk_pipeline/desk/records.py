"""What a record in the desk's channel means to a conversation."""

from enum import Enum, auto
from typing import NamedTuple

from chat.history.record import Record

CLOSED_NOTICE, REOPENED_NOTICE = "vk_closed", "vk_reopened"


class Step(Enum):
    ASKED = auto()
    ANSWERED = auto()
    ANSWERED_AUTOMATICALLY = auto()
    CLOSED = auto()
    REOPENED = auto()


class Meaning(NamedTuple):
    peer_id: int
    step: Step


def meaning_of(record: Record, group_id: int) -> Meaning | None:
    """None for a note, a failed answer, and what a community that was linked earlier has left."""
    body = record.body
    if body.code in {CLOSED_NOTICE, REOPENED_NOTICE}:
        mark, step = body.params, Step.CLOSED if body.code == CLOSED_NOTICE else Step.REOPENED
    elif mark := body.extra.get("vk", {}):
        step = Step.ANSWERED if mark.get("out") else Step.ASKED
    elif (mark := body.extra.get("vk_reply", {})) and delivery_of(record) != "failed":
        step = Step.ANSWERED_AUTOMATICALLY if mark.get("automatic") else Step.ANSWERED
    else:
        return None
    return Meaning(mark["peer_id"], step) if mark.get("group_id") == group_id else None


def delivery_of(record: Record) -> str:
    """Of an answer written here: "pending", "sent" or "failed". Otherwise ""."""
    return str(record.body.extra.get("vk_reply", {}).get("status", ""))
