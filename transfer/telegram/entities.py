"""Telegram's formatted text as our Markdown."""

from collections.abc import Callable
from itertools import groupby

from chat.messages.plain import escape, literal
from integrations.markup import elements, spans
from transfer.telegram.json_types import Entity, Text

Mention = Callable[[Entity], str]

# Markdown has no underline and no spoiler; those keep their words only.
_MARKERS = {"bold": spans.BOLD, "italic": spans.ITALIC, "strikethrough": spans.STRIKE}
_BLOCKS = {"pre", "blockquote"}


def to_markdown(text: Text, mention: Mention) -> str:
    if isinstance(text, str):
        return literal(text)
    entities = [Entity(text=part) if isinstance(part, str) else part for part in text]
    parts: list[str] = []
    for is_block, run in groupby(entities, lambda entity: entity.type in _BLOCKS):
        if is_block:
            parts += map(_block, run)
        else:
            parts.append(spans.join(_span(entity, mention) for entity in run))
    return elements.paragraphs(parts)


def _block(entity: Entity) -> str:
    if entity.type == "pre":
        return elements.code_block(entity.text, entity.language)
    return elements.quote(literal(entity.text))


def _span(entity: Entity, mention: Mention) -> spans.Span:
    text = entity.text
    match entity.type:
        case "code" if text.strip():
            lines = (elements.code(line) if line.strip() else line for line in text.split("\n"))
            return spans.Span("\n".join(lines))
        case "text_link":
            return spans.Span(elements.link(entity.href, escape(text.replace("\n", " "))))
        case "link":
            url = text if "://" in text else f"https://{text}"
            return spans.Span(elements.link(url, "" if url == text else escape(text)))
        case "mention" | "mention_name":
            return spans.Span(mention(entity))
    return spans.Span(escape(text), _MARKERS.get(entity.type, ""))
