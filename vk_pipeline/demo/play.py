"""What happens in the demo, while the real pipeline runs beside it."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from random import Random
from typing import Any

from rich.progress import Progress

from chat.errors import TidechatError
from chat.models import User
from vk_pipeline.demo.scene import Stage
from vk_pipeline.demo.shop import Shop
from vk_pipeline.pipeline import Pipeline
from vk_pipeline.worker.database import in_database

STALLED_SECONDS = 90
STEP_SECONDS = 5


async def beside(pipeline: Pipeline, play: Callable[[], Coroutine[Any, Any, None]]) -> None:
    tasks = [asyncio.create_task(pipeline.run()), asyncio.create_task(play())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


async def rush(stages: Sequence[Stage], count: int, clerk: User, progress: Progress) -> None:
    """`count` messages at once, then one reply in each channel."""
    chance = Random(0)
    for number in range(count):
        stages[number % len(stages)].visit(chance)
    with progress:
        await _reach(count, lambda: sum(each.posted() for each in stages), progress, "From VK")
        for stage in stages:
            await in_database(stage.reply, clerk)
        await _reach(
            len(stages), lambda: sum(len(each.vk.sent) for each in stages), progress, "To VK"
        )


async def open_shop(shop: Shop, stages: Sequence[Stage]) -> None:
    """The rush becomes the desks' past, so that the queue is short enough to work through."""
    quiet = Progress(disable=True)
    before = await asyncio.to_thread(shop.stage.posted)
    shop.first_visit()
    await _reach(before + 1, shop.stage.posted, quiet, "")
    for stage in stages:
        await in_database(stage.close_all, shop.clerk)
    before = await asyncio.to_thread(shop.stage.posted)
    await _reach(before + await in_database(shop.open), shop.stage.posted, quiet, "")


async def trickle(shop: Shop) -> None:
    while True:
        await asyncio.sleep(STEP_SECONDS)
        await in_database(shop.step)


async def _reach(goal: int, measure: Callable[[], int], progress: Progress, title: str) -> None:
    bar = progress.add_task(title, total=goal)
    clock = asyncio.get_running_loop().time
    reached, since = 0, clock()
    while reached < goal:
        await asyncio.sleep(0.1)
        if (now := await asyncio.to_thread(measure)) != reached:
            reached, since = now, clock()
            progress.update(bar, completed=reached)
        elif clock() - since > STALLED_SECONDS:
            raise TidechatError(f"The demo is stuck at {reached} of {goal}; see vk_status.")
