"""A group's ids in Redis: first waiting, then in flight until the broker confirms their batch."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from chat.storage.client import redis
from chat.storage.scripts import Script
from vk_pipeline import keys, state
from vk_pipeline.payloads import BATCH_SIZE

ADD = Script("vk_pipeline/batching/lua/add.lua", "write")
TAKE = Script("vk_pipeline/batching/lua/take.lua", "write_when_full")


class InFlight(NamedTuple):
    number: int
    peer_id: int
    ids: list[int]


class WaitingIds:
    """VK's ids rise with time, so a set is sorted by id, and the lowest is the oldest."""

    def __init__(self, group_id: int) -> None:
        self.group_id = group_id
        self._peers = keys.of_group(group_id, "peers")
        self._in_flight = keys.of_group(group_id, "in_flight")

    def add(self, ids: Sequence[int], peer_id: int = 0) -> int:
        """Returns how many wait with them now."""
        return int(ADD(self._keys(peer_id), [peer_id, *ids]))

    def peers(self) -> list[int]:
        conversations: Any = redis().smembers(self._peers)
        return [0, *sorted(map(int, conversations))]

    def take(self, peer_id: int, at_least: int) -> InFlight | None:
        taken = TAKE([*self._keys(peer_id), self._in_flight], [peer_id, at_least, BATCH_SIZE])
        return _parse(*taken) if taken else None

    def in_flight(self) -> list[InFlight]:
        return sorted(_parse(*stored) for stored in state.read_hash(self._in_flight).items())

    def confirm(self, batch: InFlight) -> None:
        redis().hdel(self._in_flight, str(batch.number))

    def count(self) -> int:
        sizes: list[Any] = [
            redis().zcard(keys.waiting(self.group_id, each)) for each in self.peers()
        ]
        return sum(sizes)

    def is_drained(self) -> bool:
        return not self.count() and not self.in_flight()

    def _keys(self, peer_id: int) -> list[str]:
        return [keys.waiting(self.group_id, peer_id), self._peers, state.key(self.group_id)]


def _parse(number: int | str, stored: bytes | str) -> InFlight:
    peer_id, *ids = map(int, stored.split())
    return InFlight(int(number), peer_id, ids)
