from vk_pipeline.broker import management
from vk_pipeline.broker.connection import connect


def test_queues_are_found_on_every_page(rabbit, address, monkeypatch):
    async def find():
        async with connect(address) as broker:
            return await broker.management.group_queues("message-check-")

    monkeypatch.setattr(management, "PAGE_SIZE", 2)
    for name in (1, 2, 3, "inactivity", "04"):
        rabbit.on_channel(lambda it, n=name: it.declare_queue(f"message-check-{n}", durable=True))
    assert rabbit.run(find()).keys() == {1, 2, 3}
