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
from transfer.sources.json_stream import open_json
from transfer.sources.neutral import Export, Meter
from transfer.telegram.account import Account
from transfer.telegram.entries import EntryReader
from transfer.telegram.survey import Survey, take_survey

_HTML_EXPORT = (
    "This is Telegram's HTML export. Export again and choose the format "
    '"Machine-readable JSON", which writes result.json.'
)


@contextmanager
def open_export(path: Path, meter: Meter, zone: tzinfo) -> Iterator[Export]:
    """`zone` is the exporter's, for old exports whose times have none."""
    if path.is_file() and path.suffix.lower() != ".zip":
        resolved = path.resolve()
        yield _read(Folder(resolved.parent), resolved.name, meter, zone)
    else:
        with open_archive(path) as archive:
            yield _read(archive, _find_result(archive, path), meter, zone)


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


def _survey(archive: Archive, name: str, meter: Meter) -> Survey:
    with open_json(archive, name, meter.advance) as file:
        if file.first_character == "<":
            raise Invalid(_HTML_EXPORT)
        if not file.first_character:
            raise Invalid(f"{name} is empty.")
        survey = take_survey(file)
    if not survey.chats:
        hint = " If it is part of a Slack export, use import_slack." * (file.first_character == "[")
        raise Invalid(f"{name} is not a Telegram export of chats: it has no `messages`.{hint}")
    return survey


def _read(archive: Archive, name: str, meter: Meter, zone: tzinfo) -> Export:
    meter.expect((archive.size(name) or 0) * 2)  # the survey, then the messages
    survey = _survey(archive, name, meter)
    account = Account(survey)
    streams = {
        prefix: _Messages(archive, name, prefix, meter)
        for prefix in {chat.prefix for chat in survey.chats}
    }
    export = Export("telegram", archive, account.listed, [])
    root = name.removesuffix(name.rpartition("/")[2])
    starts = dict.fromkeys(streams, 0)
    for chat in survey.chats:
        records = partial(streams[chat.prefix].between, starts[chat.prefix], chat.count)
        starts[chat.prefix] += chat.count
        reader = EntryReader(account, chat, records, root, zone, export.notes)
        if conversation := account.conversation(chat, reader.entries):
            export.conversations.append(conversation)
        else:
            export.notes.append(f"The chat with {chat.title} has no messages and was left out.")
    return export


class _Messages:
    """One pass over the messages of all chats, which are asked for in their order."""

    def __init__(self, archive: Archive, name: str, prefix: str, meter: Meter) -> None:
        def stream() -> Iterator[Any]:
            with open_json(archive, name, meter.advance) as file:
                yield from ijson.items(file, prefix, use_float=True)

        self._numbered = enumerate(stream())

    def between(self, start: int, count: int) -> Iterator[Any]:
        return islice((record for index, record in self._numbered if index >= start), count)
