"""Reading what arrives in `message-new` and in the check queues."""

from aiormq.abc import DeliveredMessage

from vk_pipeline.broker import dead_letters, names
from vk_pipeline.broker.connection import Broker
from vk_pipeline.payloads import Announcement, Malformed, decode


async def read_or_set_aside(
    broker: Broker, queue: str, deliveries: list[DeliveredMessage]
) -> list[Announcement]:
    owner = names.group_of(queue)
    announcements = []
    for delivery in deliveries:
        try:
            announcement = decode(delivery.body, Announcement)
            if owner and announcement.group_id != owner:
                raise Malformed(f"It belongs to group {announcement.group_id}")
        except Malformed as error:
            await dead_letters.set_aside(broker, queue, delivery.body, str(error))
        else:
            announcements.append(announcement)
    return announcements
