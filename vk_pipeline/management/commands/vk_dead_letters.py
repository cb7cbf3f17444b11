import asyncio
from typing import Any

from django.core.management.base import CommandParser
from rich.table import Table

from chat.commands import Command as BaseCommand
from vk_pipeline.broker import address, dead_letters, topology
from vk_pipeline.broker.connection import connect
from vk_pipeline.broker.dead_letters import DeadLetter

SHOWN_BODY_LENGTH = 80


class Command(BaseCommand):
    help = "Lists the VK pipeline's dead and parked messages, or replays or discards them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--group", type=int, metavar="ID", help="only this group's")
        action = parser.add_mutually_exclusive_group()
        action.add_argument("--replay", action="store_true", help="put them back in the pipeline")
        action.add_argument("--discard", action="store_true", help="remove them for good")

    def handle(self, *args: Any, group: int | None, replay: bool, discard: bool, **_: Any) -> None:
        visit = (
            dead_letters.replay
            if replay
            else dead_letters.discard
            if discard
            else dead_letters.read
        )
        letters = asyncio.run(_visit(address.find(), visit, group))
        rows = [vars(each) | {"body": each.body.decode(errors="replace")} for each in letters]
        table = Table("When", "In", "From", "Reason", "Body")
        for row in rows:
            start = ascii(row["body"][:SHOWN_BODY_LENGTH])
            table.add_row(str(row["at"] or ""), row["shelf"], row["queue"], row["reason"], start)
        done = "Replayed" if replay else "Discarded" if discard else "Found"
        self.report(
            {"letters": rows, "replayed": len(rows) * replay, "discarded": len(rows) * discard},
            *([table] if rows else []),
            f"{done}: {len(rows)}.",
        )


async def _visit(
    where: address.Address, visit: dead_letters.Visit, group_id: int | None
) -> list[DeadLetter]:
    letters = []
    async with connect(where) as broker:
        await topology.declare(broker)
        for shelf in dead_letters.SHELVES:
            letters += await visit(broker, shelf, lambda it: group_id in {None, it.group_id})
    return letters
