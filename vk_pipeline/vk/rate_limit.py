import asyncio

REQUESTS_PER_SECOND = 20


class RateLimit:
    """A slot is free again a second after its answer, so no delay can bunch requests up at VK."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(REQUESTS_PER_SECOND)

    async def __aenter__(self) -> None:
        await self._slots.acquire()

    async def __aexit__(self, *exception: object) -> None:
        asyncio.get_running_loop().call_later(1, self._slots.release)
