import asyncio
from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from django.urls import reverse

from chat.accounts.setup import pending_setup_path
from chat.commands import Command as BaseCommand
from chat.errors import Invalid
from chat.identity import people
from chat.identity.visibility import SERVER
from chat.models import User
from vk_pipeline.broker import address
from vk_pipeline.demo import play, scene, site, tidying
from vk_pipeline.demo.shop import Shop
from vk_pipeline.demo.stand_in import StandIn
from vk_pipeline.pipeline import Pipeline
from vk_pipeline.stopping import run_until_stopped
from vk_pipeline.worker.database import in_database

MAX_GROUPS = 50
MAX_MESSAGES = 200_000


class Command(BaseCommand):
    help = "Runs the whole VK path against a local stand-in for VK, into new channels."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--groups", type=int, default=3, help="communities (default 3)")
        parser.add_argument("--count", type=int, default=1500, help="messages (default 1500)")
        parser.add_argument("--user", help="who gets the channels (default: the administrators)")
        parser.add_argument("--stay", action="store_true", help="then serve a desk until Ctrl-C")

    def handle(self, *args: Any, groups: int, count: int, user: str, stay: bool, **_: Any) -> None:
        if not 1 <= groups <= MAX_GROUPS or not groups <= count <= MAX_MESSAGES:
            raise Invalid(
                f"--groups is 1 to {MAX_GROUPS}, and --count from that to {MAX_MESSAGES}."
            )
        members = [people.find_active(SERVER, user)] if user else _administrators()
        where = address.find()
        pipeline = Pipeline(where, demo=True)

        async def perform(stages: Sequence[scene.Stage]) -> None:
            await pipeline.ready.wait()
            await play.rush(stages, count, members[0], self.progress())
            self._report(stages)
            if stay:
                shop = Shop(stages[0], members[0], welcomes_administrators=not user)
                await play.open_shop(shop, stages)
                async with site.served() as url:
                    self._invite(url, await in_database(pending_setup_path), stages[0].chat_id)
                    await play.trickle(shop)

        with StandIn() as stand_in, scene.stages(stand_in, groups, members) as stages:
            settings.TIDECHAT_VK_API_URL = stand_in.api_url
            run_until_stopped(play.beside(pipeline, lambda: perform(stages)))
        asyncio.run(tidying.delete_queues(where, list(stand_in.communities)))
        tidying.delete_keys(list(stand_in.communities))

    def _invite(self, url: str, setup_path: str | None, chat_id: int) -> None:
        self.console.print()
        if setup_path:
            self.console.print(f"First create your account at {url}{setup_path}", soft_wrap=True)
        self.console.print(
            f"Customers are waiting at {url}{reverse('vk-desk', args=[chat_id])}",
            "The desk is in the sidebar too.",
            "They answer back, and new ones come. Ctrl-C ends the demo.",
            sep="\n",
            soft_wrap=True,
        )

    def _report(self, stages: Sequence[scene.Stage]) -> None:
        sizes = [size for stage in stages for size in stage.vk.batch_sizes]
        replies = sum(len(stage.vk.sent) for stage in stages)
        refused = sum(stage.vk.refusals.total() for stage in stages)
        chat_ids = [stage.chat_id for stage in stages]
        result = {"messages": sum(sizes), "fetch_calls": len(sizes), "replies": replies}
        self.report(
            {**result, "refused_calls": refused, "chat_ids": chat_ids},
            f"{sum(sizes)} messages came in {len(sizes)} calls, and {replies} replies went back.",
            f"Calls that the stand-in refused: {refused}.",
            f"Channels: {', '.join(f'/chats/{chat_id}' for chat_id in chat_ids)}",
        )


def _administrators() -> list[User]:
    """On an install without one, a bot stands in, so that the reply has an author."""
    found = list(User.objects.filter(is_staff=True, is_active=True).order_by("pk"))
    defaults = {"password": "!"}
    return found or [User.objects.get_or_create(defaults, username="vk_demo", is_bot=True)[0]]
