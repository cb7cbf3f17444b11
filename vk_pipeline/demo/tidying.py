"""Takes the demo's groups off the broker and out of the status."""

from collections.abc import Sequence

from chat.storage.client import redis
from vk_pipeline import keys
from vk_pipeline.broker import names
from vk_pipeline.broker.address import Address
from vk_pipeline.broker.connection import connect


async def delete_queues(address: Address, group_ids: Sequence[int]) -> None:
    async with connect(address) as broker, broker.channel() as channel:
        for group_id in group_ids:
            await channel.queue_delete(names.check_queue(group_id))
            await channel.queue_delete(names.batch_queue(group_id))


def delete_keys(group_ids: Sequence[int]) -> None:
    for group_id in group_ids:
        redis().delete(
            keys.waiting(group_id), *redis().scan_iter(keys.of_group(group_id, "*"), 1000)
        )
        redis().srem(keys.GROUPS, group_id)
