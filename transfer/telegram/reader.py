"""Reads Telegram Desktop's export of one chat or of a whole account."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import tzinfo
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import ijson

from chat.errors import Invalid
from transfer.sources.archive import Archive, Folder, open_archive, shallowest
from transfer.sources.common_form import Export, Progress
from transfer.sources.json_stream import open_json
from transfer.telegram.account import Account
from transfer.telegram.first_pass import ExportOutline, read_outline
from transfer.telegram.messages import MessageReader

_HTML_EXPORT = (
    "This is Telegram's HTML export. Export again and choose the format "
    '"Machine-readable JSON", which writes result.json.'
)


@contextmanager
def open_export(path: Path, progress: Progress, zone: tzinfo) -> Iterator[Export]:
    """`zone` is the exporter's, for old exports whose times have none."""
    if path.is_file() and path.suffix.lower() != ".zip":
        resolved = path.resolve()
        yield _read(Folder(resolved.parent), resolved.name, progress, zone)
    else:
        with open_archive(path) as archive:
            yield _read(archive, _find_result(archive, path), progress, zone)


def _find_result(archive: Archive, path: Path) -> str:
    found = shallowest(archive, "result.json")
    if len(found) == 1:
        return found[0]
    if found:
        raise Invalid(f"{path} holds several exports ({', '.join(found)}). Give one of them.")
    if shallowest(archive, "messages.html") or shallowest(archive, "export_results.html"):
        raise Invalid(_HTML_EXPORT)
    if shallowest(archive, "channels.json"):
        raise Invalid("This is a Slack export. Use import_slack.")
    raise Invalid(f"{path} is not a Telegram export: it has no result.json.")


def _outline(archive: Archive, name: str, progress: Progress) -> ExportOutline:
    with open_json(archive, name, progress.advance) as file:
        if file.first_character == "<":
            raise Invalid(_HTML_EXPORT)
        if not file.first_character:
            raise Invalid(f"{name} is empty.")
        outline = read_outline(file)
    if not outline.chats:
        hint = " If it is part of a Slack export, use import_slack." * (file.first_character == "[")
        raise Invalid(f"{name} is not a Telegram export of chats: it has no `messages`.{hint}")
    return outline


def _read(archive: Archive, name: str, progress: Progress, zone: tzinfo) -> Export:
    progress.expect((archive.size(name) or 0) * 2)  # the outline, then the messages
    outline = _outline(archive, name, progress)
    account = Account(outline)
    streams = {
        prefix: _Messages(archive, name, prefix, progress)
        for prefix in {chat.prefix for chat in outline.chats}
    }
    export = Export("telegram", archive, account.listed, [])
    root = name.removesuffix(name.rpartition("/")[2])
    starts = dict.fromkeys(streams, 0)
    for chat in outline.chats:
        records = partial(streams[chat.prefix].between, starts[chat.prefix], chat.count)
        starts[chat.prefix] += chat.count
        reader = MessageReader(account, chat, records, root, zone, export.notes)
        if conversation := account.conversation(chat, reader.messages):
            export.conversations.append(conversation)
        else:
            export.notes.append(f"The chat with {chat.title} has no messages and was left out.")
    return export


class _Messages:
    """One pass over the messages of all chats, which are asked for in their order."""

    def __init__(self, archive: Archive, name: str, prefix: str, progress: Progress) -> None:
        def stream() -> Iterator[Any]:
            with open_json(archive, name, progress.advance) as file:
                yield from ijson.items(file, prefix, use_float=True)

        self._numbered = enumerate(stream())

    def between(self, start: int, count: int) -> Iterator[Any]:
        return islice((record for index, record in self._numbered if index >= start), count)
