"""The whole pipeline. Its state is in the broker and in Redis, so on a failure it starts over."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings

from chat.errors import TidechatError
from vk_pipeline import health
from vk_pipeline.batching.intake import forward_new, watch_backlog
from vk_pipeline.batching.permits import QueueCheck
from vk_pipeline.batching.registry import Registry
from vk_pipeline.broker import prefetch, topology
from vk_pipeline.broker.address import Address
from vk_pipeline.broker.connection import Broker, connect
from vk_pipeline.incoming import arrivals
from vk_pipeline.worker.supervisor import Supervisor

logger = logging.getLogger(__name__)

RECONNECT_SECONDS = 1
THREADS = 32


class Pipeline:
    def __init__(self, address: Address, *, worker: bool = True, demo: bool = False) -> None:
        self.ready = asyncio.Event()
        self._address = address
        self._worker = worker
        self._demo = demo
        self._last_cause = ""

    async def run(self) -> None:
        """Until cancelled. Only a failure before the first start is raised: a wrong setting."""
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(THREADS))
        while True:
            try:
                async with connect(self._address) as broker:
                    await self._claim(broker)
                    await self._serve(broker)
            except Exception as error:  # noqa: BLE001
                cause = _first_cause(error)
                if not self.ready.is_set():
                    raise TidechatError(f"The VK pipeline cannot start. {cause}") from None
                if cause != self._last_cause:
                    logger.warning("The VK pipeline starts over. %s", cause)
                self._last_cause = cause
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _claim(self, broker: Broker) -> None:
        if await topology.claim(broker):
            return
        if self._demo:
            raise TidechatError("Another one is running on this broker; stop it first.")
        logger.info("Another VK pipeline is running on this broker. This one stands by.")
        self.ready.set()
        while not await topology.claim(broker):  # noqa: ASYNC110 (the broker sends no word of it)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _serve(self, broker: Broker) -> None:
        await topology.declare(broker)
        async with (
            health.withdrawn_afterwards(),
            broker.channel(prefetch.CHECK) as checks,
            asyncio.TaskGroup() as tasks,
        ):
            tasks.create_task(broker.fail_when_lost())
            registry = Registry(broker, checks, tasks)
            check_queues = QueueCheck(broker.management, registry.pressure)
            await check_queues()
            await registry.restore()
            tasks.create_task(forward_new(broker, registry), name="message-new")
            tasks.create_task(watch_backlog(broker, registry.pressure))
            tasks.create_task(
                _every(settings.TIDECHAT_VK_INACTIVITY_CHECK_SECONDS, registry.remove_idle),
                name="message-check-inactivity",
            )
            tasks.create_task(
                _every(settings.TIDECHAT_VK_QUEUE_CHECK_SECONDS, check_queues),
                name="vk-queue-check",
            )
            tasks.create_task(arrivals.publish_forever(broker, only_incoming=not self._worker))
            tasks.create_task(Supervisor(broker, fetch=self._worker, demo=self._demo).run())
            logger.info(
                "The VK pipeline is running; groups restored: %s.", len(registry.collectors)
            )
            self._last_cause = ""
            self.ready.set()


async def _every(seconds: float, work: Callable[[], Awaitable[None]]) -> None:
    while True:
        await asyncio.sleep(seconds)
        await work()


def _first_cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    return str(error) if isinstance(error, TidechatError) else f"{type(error).__name__}: {error}"
