"""Slack's layout blocks as Markdown. Of their controls it has only the links."""

from chat.messages.plain import escape, literal
from chat.messages.shortcodes import with_emoji
from integrations.markup import elements, spans
from integrations.slack import mrkdwn, rich_text
from integrations.slack.json_types import Element
from integrations.slack.references import Names, unescape


def to_markdown(blocks: list[Element], names: Names) -> str:
    return elements.paragraphs(_block(block, names) for block in blocks)


def buttons(row: list[Element], names: Names) -> str:
    return " · ".join(filter(None, (element(button, names) for button in row if button.url)))


def _block(block: Element, names: Names) -> str:
    match block.type:
        case "rich_text":
            return rich_text.to_markdown(block, names)
        case "header":
            return spans.bold(element(block.text, names))
        case "input":
            return spans.bold(element(block.label, names))
        case "divider":
            return "---"
        case "section":
            parts = [block.text, *(block.fields or []), block.accessory]
            return elements.paragraphs(element(part, names) for part in parts)
        case "context":
            return " ".join(element(part, names) for part in block.elements if not part.image_url)
        case "actions":
            return buttons(block.elements, names)
        case "table":
            return _table(block.rows, names)
    return element(block, names)


def element(part: Element | str | None, names: Names) -> str:
    if not isinstance(part, Element):
        return literal(with_emoji(unescape(part or "")))
    match part.type, part.text:
        case "mrkdwn", str(text):
            return mrkdwn.to_markdown(text, names)
        case "markdown", str(text):
            return text
        case "rich_text", _:
            return rich_text.to_markdown(part, names)
        case "button", _ if not part.url:
            return ""
    label = element(part.text or part.title, names) or escape(part.alt_text or "")
    url = part.url or part.image_url or part.title_url
    return elements.link(url, label) if url else label


def _table(rows: list[list[Element | None]], names: Names) -> str:
    if not rows:
        return ""
    cells = [
        [element(cell, names).replace("\n", " ").replace("|", r"\|") for cell in row]
        for row in rows
    ]
    cells.insert(1, ["---"] * len(cells[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
