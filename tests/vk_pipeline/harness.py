"""An outside program's view of the broker, and the pipeline on a thread of the test process."""

import asyncio
import json
import threading
from urllib.parse import quote

import aio_pika
import httpx

from chat.history.read import scan
from chat.history.record import Kind
from tests.fixtures.waiting import wait_until
from vk_pipeline.pipeline import Pipeline


class Loop:
    def __init__(self):
        self.loop = asyncio.new_event_loop()
        self.thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self.thread.start()

    def __call__(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self.loop).result(120)

    def close(self):
        self(self.loop.shutdown_default_executor())
        self.loop.call_soon_threadsafe(self.loop.stop)
        self.thread.join()
        self.loop.close()


class Rabbit:
    """Spells the public names out, so that renaming one in the product fails a test."""

    def __init__(self, address):
        self.address = address
        self.run = Loop()
        self.api = httpx.Client(
            base_url=f"{address.management_url}/api", timeout=60, trust_env=False
        )
        self.host = quote(address.virtual_host, safe="")
        self.connection = None

    def close(self):
        if self.connection:
            self.run(self.connection.close())
        self.run.close()
        self.api.close()

    async def channel(self, **options):
        if not self.connection or not self.connection.connected.is_set():
            self.connection = await aio_pika.connect(self.address.amqp_url)
        return await self.connection.channel(**options)

    def on_channel(self, use):
        async def call():
            async with await self.channel(on_return_raises=True) as channel:
                return await use(channel)

        return self.run(call())

    def publish(self, routing_key, *bodies):
        async def send(channel):
            exchange = await channel.get_exchange("message-exchange")
            mandatory = not delayed
            for start in range(0, len(messages), 200):
                chunk = messages[start : start + 200]
                await asyncio.gather(
                    *(exchange.publish(each, routing_key, mandatory=mandatory) for each in chunk)
                )

        delayed = self.exchange()["type"] == "x-delayed-message"
        encoded = [
            each if isinstance(each, bytes) else json.dumps(each).encode() for each in bodies
        ]
        messages = [aio_pika.Message(each, delivery_mode=2) for each in encoded]
        self.on_channel(send)

    def announce(self, group_id, ids, routing_key="message-new"):
        self.publish(routing_key, *({"group_id": group_id, "message_id": each} for each in ids))

    def declare(self, queue, **options):
        async def make(channel):
            made = await channel.declare_queue(queue, durable=True, **options)
            await made.bind("message-exchange", queue)

        self.on_channel(make)

    def counts(self, queue):
        """The broker's own present figures: (ready messages, consumers); None for no queue."""

        async def ask(channel):
            found = (await channel.declare_queue(queue, passive=True)).declaration_result
            return found.message_count, found.consumer_count

        try:
            return self.on_channel(ask)
        except aio_pika.exceptions.ChannelNotFoundEntity:
            return None

    def drain(self, queue):
        async def get_all(channel):
            found, taken = await channel.get_queue(queue), []
            while message := await found.get(no_ack=True, fail=False):
                taken.append(message)
            return taken

        return self.on_channel(get_all) if self.counts(queue) else []

    def take(self, queue, count):
        taken = []
        wait_until(lambda: taken.extend(self.drain(queue)) or len(taken) >= count, what=queue)
        return taken

    def batches(self, group_id, count):
        return [json.loads(each.body) for each in self.take(f"vk-queue-{group_id}", count)]

    def batched_ids(self, group_id, count):
        ids = []
        while len(ids) < count:
            ids += [each for batch in self.batches(group_id, 1) for each in batch["message_ids"]]
        return ids

    def exchange(self):
        return self.api.get(f"/exchanges/{self.host}/message-exchange?disable_stats=true").json()

    def bindings(self):
        listed = self.api.get(f"/exchanges/{self.host}/message-exchange/bindings/source").json()
        return {each["destination"]: each["routing_key"] for each in listed}

    def types(self):
        listed = self.api.get(f"/queues/{self.host}?disable_stats=true").json()
        return {each["name"]: each["type"] for each in listed}

    def delete(self, queue):
        self.on_channel(lambda channel: channel.queue_delete(queue))

    def clean(self):
        async def clear(channel):
            for name in queues:
                if name.startswith(("vk-queue-", "message-check-")):
                    await channel.queue_delete(name)
                elif name != "vk-pipeline-running":
                    await (await channel.get_queue(name, ensure=False)).purge()

        queues = [
            each["name"] for each in self.api.get(f"/queues/{self.host}?disable_stats=true").json()
        ]
        self.on_channel(clear)


class PipelineThread:
    def __init__(self, address):
        self.address = address
        self.run = self.task = None

    def start(self, **options):
        async def begin():
            self.task = asyncio.create_task(pipeline.run())

        self.run = Loop()
        pipeline = Pipeline(self.address, **options)
        self.run(begin())
        wait_until(lambda: pipeline.ready.is_set() or (self.task.done() and self.task.result()))

    def stop(self):
        async def end():
            self.task.cancel()
            await asyncio.wait([self.task])

        if self.run:
            self.run(end())
            self.run.close()
            self.run = None


def records(chat_id, kind=Kind.TEXT):
    return [entry.record for entry in scan(chat_id) if entry.record.kind == kind]


def texts(chat_id, at_least=0):
    wait_until(lambda: len(records(chat_id)) >= at_least, what=f"{at_least} messages")
    return [record.body.text for record in records(chat_id)]
