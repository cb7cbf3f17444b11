"""Which of an export's messages a chat has taken, and the seq that each one got.

One hash per chat. Each batch adds a field, `VERSION:ORIGIN:FIRST_SEQ`, that holds the batch's ids
at eight bytes each, in the same step as its records. It outlives the messages, so that a later
import brings back nothing that was pruned or deleted.
"""

import struct
from collections.abc import Sequence
from itertools import count

from chat.history.load import progress_of

_VERSION = 1


class ImportedIds:
    def __init__(self, chat_id: int, origin_id: int) -> None:
        self._prefix = f"{_VERSION}:{origin_id}:"
        self.seqs: dict[int, int] = {}
        self.runs: list[range] = []
        for field, packed in progress_of(chat_id, self._prefix).items():
            first_seq = int(field.rpartition(b":")[2])
            self.remember(first_seq, struct.unpack(f">{len(packed) // 8}q", packed))

    def as_field(self, first_seq: int, ids: Sequence[int]) -> dict[str, bytes]:
        return {f"{self._prefix}{first_seq}": struct.pack(f">{len(ids)}q", *ids)}

    def remember(self, first_seq: int, ids: Sequence[int]) -> None:
        self.seqs.update(zip(ids, count(first_seq)))
        self.runs.append(range(first_seq, first_seq + len(ids)))
