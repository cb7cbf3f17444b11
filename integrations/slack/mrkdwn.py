"""Slack's message text ("mrkdwn") as our Markdown."""

import re
from collections.abc import Callable
from itertools import groupby

from chat.messages.plain import escape_line_starts
from chat.messages.shortcodes import with_emoji
from integrations.markup import elements
from integrations.slack import inline, references
from integrations.slack.references import Names, unescape

_CODE_BLOCK = re.compile(r"```(.+?)```", re.DOTALL)
_QUOTE = re.compile(r"(?:&gt;|>) ?")
_QUOTE_THE_REST = re.compile(r"^(?:&gt;|>){3}\s?", re.MULTILINE)


def to_markdown(text: str, names: Names) -> str:
    parts = _CODE_BLOCK.split(text.replace("\r\n", "\n"))
    if len(parts) == 1:
        return _prose(parts[0], names)
    return elements.paragraphs(
        elements.code_block(references.as_typed(part)) if index % 2 else _prose(part.strip(), names)
        for index, part in enumerate(parts)
    )


def to_plain(text: str, name_of: Callable[[str], str]) -> str:
    """For topics and notices, which show no formatting."""

    return unescape(with_emoji(references.as_words(text, name_of)))


def unformatted(text: str, names: Names) -> str:
    """For `"mrkdwn": false`, under which references and emoji still count."""
    return escape_line_starts(inline.to_markdown(text, names, formatted=False))


def _prose(text: str, names: Names) -> str:
    if "&gt;" not in text and not text.startswith(">") and "\n>" not in text:
        return escape_line_starts(inline.to_markdown(text, names))
    text, *rest = _QUOTE_THE_REST.split(text, maxsplit=1)
    runs = [
        (quoted, "\n".join(_QUOTE.sub("", line, count=1) if quoted else line for line in run))
        for quoted, run in groupby(text.split("\n"), lambda line: bool(_QUOTE.match(line)))
    ]
    runs += [(True, run) for run in rest]
    converted = (
        (quoted, escape_line_starts(inline.to_markdown(run, names))) for quoted, run in runs
    )
    return elements.paragraphs(elements.quote(run) if quoted else run for quoted, run in converted)
