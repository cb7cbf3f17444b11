from datetime import datetime
from typing import Any

from rich.table import Table

from chat.commands import Command as BaseCommand
from vk_pipeline.broker import address
from vk_pipeline.status import GroupStatus, Status, status

COLUMNS = ("Group", "Channel", "Waiting", "Permit", "Backlog", "Last message", "Last error")


class Command(BaseCommand):
    help = "Shows each VK group's waiting ids, permit, backlog, last message and last error."

    def handle(self, *args: Any, **options: Any) -> None:
        # Someone else's broker has a password that is not ours to print.
        broker = vars(address.find()) if address.is_private() else {}
        found = status()
        table = Table(*COLUMNS)
        for group in found["groups"]:
            table.add_row(*_row(group))
        self.report(
            {**found, **broker},
            _summary(found),
            *(f"{name}: {url}" for name, url in broker.items()),
            table if found["groups"] else "No group is linked, and none has had a message.",
        )


def _summary(found: Status) -> str:
    if not found["running"]:
        return f"The pipeline is not running. Events waiting for it: {found['arrivals']}."
    counts = f"Dead letters: {found['dead_letters']}. Parked: {found['parked']}."
    return f"The pipeline is running. {found['error'] or counts}"


def _row(group: GroupStatus) -> list[str]:
    error = group["last_error"]
    return [
        f"{group['group_id']}{' (paused)' if group['paused'] else ''}",
        str(group["chat_id"] or "not linked"),
        str(group["waiting"] + group["in_flight"]),
        "yes" if group["permit"] else "withheld",
        str(group["backlog"]),
        _time(group["last_message_at"]),
        f"{_time(group['last_error_at'])} {error}" if error else "",
    ]


def _time(moment: datetime | None) -> str:
    return f"{moment:%Y-%m-%d %H:%M:%S} UTC" if moment else ""
