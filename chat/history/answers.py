"""Whether anybody else has written since a given message."""

from collections.abc import Collection
from typing import Literal

import msgspec

from chat.storage import keys
from chat.storage.scripts import Script

ANSWERS = Script("chat/history/lua/answers.lua", "read")

# It is unknown once some of what came since has been pruned, or is too much to look through.
Verdict = Literal["answered", "unanswered", "unknown"]


class Question(msgspec.Struct, frozen=True, array_like=True, gc=False):
    """Scheduled messages store these fields in this order."""

    chat_id: int
    asker_id: int
    after_seq: int
    # The root of the thread in which an answer counts, or 0 for the whole chat.
    thread: int = 0
    # A quote of this message counts too, wherever it is.
    quoted: int = 0


def verdicts(questions: Collection[Question]) -> dict[Question, Verdict]:
    """In one round trip. A chat that cannot be read has no answers."""
    calls = [
        (keys.chat(one.chat_id), (one.chat_id, msgspec.msgpack.encode(one))) for one in questions
    ]
    return {
        question: "unanswered" if isinstance(result, Exception) else result.decode()
        for question, result in zip(
            questions, ANSWERS.attempt_many(calls) if calls else [], strict=True
        )
    }
