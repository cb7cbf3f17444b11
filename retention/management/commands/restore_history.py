from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from chat import commands
from chat.errors import TidechatError
from retention.archive.restore import find_parts, restore


class Command(commands.Command):
    help = "Puts what `prune_history --archive-to` saved back into its chats, and holds them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, help="archives, or their directory")
        parser.add_argument("--chat", type=int, metavar="ID", help="only this chat")

    def handle(self, *_args: Any, paths: list[Path], chat: int | None, **_flags: Any) -> None:
        by_chat = find_parts(Path(path).expanduser() for path in paths)
        if chat is not None:
            if chat not in by_chat:
                raise CommandError(f"None of these archives is of chat {chat}.")
            by_chat = {chat: by_chat[chat]}

        restored, failures = {}, []
        with self.progress() as progress:
            for chat_id, parts in progress.track(by_chat.items(), description="Chats"):
                try:
                    restored[chat_id] = restore(chat_id, parts)
                except TidechatError as error:
                    failures.append(f"Could not restore chat {chat_id}: {error}")
        self.report(
            {
                "restored": sum(restored.values()),
                "chats": [{"id": id_, "restored": count} for id_, count in restored.items()],
            },
            *(_line(chat_id, count) for chat_id, count in restored.items()),
        )
        if failures:
            raise CommandError("\n".join(failures))


def _line(chat_id: int, count: int) -> str:
    if not count:
        return f"Chat {chat_id} already has these messages."
    return f"Chat {chat_id}: put back {count:,} messages. It is on hold now."
