from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError, CommandParser

from chat import commands
from chat.errors import TidechatError
from retention.archive.lines import FILES
from retention.archive.read import find_archives
from retention.archive.restore import Restored, restore


class Command(commands.Command):
    help = "Puts what `prune_history --archive-to` saved back into its chats, and holds them."

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("paths", nargs="+", type=Path, help="archives, or their directory")
        add("--chat", type=int, metavar="ID", help="only this chat")
        add("--include-expired", action="store_true", help="also what was meant to disappear")

    def handle(
        self, *_args: Any, paths: list[Path], chat: int | None, include_expired: bool, **_flags: Any
    ) -> None:
        by_chat = find_archives(Path(path).expanduser() for path in paths)
        if chat is not None:
            if chat not in by_chat:
                raise CommandError(f"None of these archives is of chat {chat}.")
            by_chat = {chat: by_chat[chat]}

        done, failures = {}, []
        with self.progress() as progress:
            for chat_id, archives in progress.track(by_chat.items(), description="Chats"):
                try:
                    done[chat_id] = restore(chat_id, archives, include_expired=include_expired)
                except TidechatError as error:
                    failures.append(f"Could not restore chat {chat_id}: {error}")
        self.report(
            {
                "restored": sum(one.messages for one in done.values()),
                "chats": [_as_json(*item) for item in done.items()],
            },
            *(_line(*item) for item in done.items()),
        )
        for chat_id, one in done.items():
            for warning in _warnings(one):
                self.console.print(f"Warning: chat {chat_id}: {warning}", soft_wrap=True)
        if failures:
            raise CommandError("\n".join(failures))


def _as_json(chat_id: int, done: Restored) -> dict[str, object]:
    return {
        "id": chat_id,
        "restored": done.messages,
        "files": done.files,
        "gaps": done.gaps,
        "missing_files": len(done.missing_files),
        "expired": len(done.expired),
    }


def _line(chat_id: int, done: Restored) -> str:
    if done.messages:
        what = f"{done.messages:,} messages and {done.files:,} files"
        return f"Chat {chat_id}: put back {what}. It is on hold now."
    if done.files:
        return f"Chat {chat_id}: put back {done.files:,} files."
    if done.expired:
        return f"Chat {chat_id}: put nothing back."
    return f"Chat {chat_id} already has these messages."


def _warnings(done: Restored) -> Iterator[str]:
    for first, last in done.gaps:
        yield (
            f"no archive has messages {first} to {last}. The chat marks the gap; if you find "
            "their archive, restore that too."
        )
    if done.missing_files:
        yield (
            f"{len(done.missing_files):,} files are missing. Put the directory {FILES}/ beside "
            "the archives, and run this again."
        )
    if done.expired:
        yield (
            f"left out {len(done.expired):,} messages that have expired, and were meant to "
            "disappear. --include-expired brings them back for all its members to read."
        )
