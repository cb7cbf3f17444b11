import asyncio
from threading import Event

from chat.web.pools import SHARES, Pools


def test_one_caller_cannot_take_a_whole_pool_and_one_pool_cannot_hold_up_another(rf):
    pools, release = Pools({"^/slow": SHARES, "": 1}), Event()

    def start(path, token, work):
        run = pools.runner_for(rf.get(path, HTTP_AUTHORIZATION=token))
        return asyncio.ensure_future(run(work))

    async def use():
        held = [start("/slow", "greedy", release.wait) for _ in range(10)]
        try:
            async with asyncio.timeout(20):
                assert await start("/slow", "other", lambda: "served") == "served"
                held += [start("/slow", f"crowd {n}", release.wait) for n in range(10)]
                assert await start("/quick", "greedy", lambda: "served") == "served"
        finally:
            release.set()
        assert await asyncio.gather(*held) == [True] * 20

    asyncio.run(use())
