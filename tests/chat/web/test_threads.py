import asyncio
from threading import Barrier, Event

import pytest

from chat.web.threads import Threads


def test_work_runs_side_by_side_and_each_caller_gets_its_own_outcome():
    threads, together = Threads(2, "test"), Barrier(2, timeout=20)

    async def use():
        assert {*await asyncio.gather(*map(threads.run, [together.wait] * 2))} == {0, 1}
        with pytest.raises(ZeroDivisionError):
            await threads.run(lambda: 1 / 0)
        return await asyncio.gather(*(threads.run(lambda n=n: n) for n in range(50)))

    assert asyncio.run(use()) == list(range(50))


def test_a_caller_may_give_up(caplog):
    threads, given_up = Threads(1, "test"), Event()

    async def use():
        threads.run(given_up.wait).cancel()
        given_up.set()
        return await threads.run(lambda: "next")

    assert (asyncio.run(use()), caplog.records) == ("next", [])
