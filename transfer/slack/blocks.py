"""Slack's layout blocks as Markdown. Controls that call back to an app are left out."""

from chat.messages.plain import escape, literal
from chat.messages.shortcodes import with_emoji
from transfer.markup import elements, spans
from transfer.slack import mrkdwn, rich_text
from transfer.slack.json_types import Element
from transfer.slack.references import Names, unescape


def to_markdown(blocks: list[Element], names: Names) -> str:
    return elements.paragraphs(_block(block, names) for block in blocks)


def buttons(row: list[Element], names: Names) -> str:
    return " · ".join(filter(None, (_element(button, names) for button in row if button.url)))


def _block(block: Element, names: Names) -> str:
    match block.type:
        case "rich_text":
            return rich_text.to_markdown(block, names)
        case "header":
            return spans.bold(_element(block.text, names))
        case "divider":
            return "---"
        case "section":
            parts = [block.text, *(block.fields or []), block.accessory]
            return elements.paragraphs(_element(part, names) for part in parts)
        case "context":
            return " ".join(_element(part, names) for part in block.elements if not part.image_url)
        case "actions":
            return buttons(block.elements, names)
        case "table":
            return _table(block.rows, names)
    return _element(block, names)


def _element(element: Element | str | None, names: Names) -> str:
    if not isinstance(element, Element):
        return literal(with_emoji(unescape(element or "")))
    match element.type, element.text:
        case "mrkdwn", str(text):
            return mrkdwn.to_markdown(text, names)
        case "markdown", str(text):
            return text
        case "rich_text", _:
            return rich_text.to_markdown(element, names)
        case "button", _ if not element.url:
            return ""
    label = _element(element.text or element.title, names) or escape(element.alt_text or "")
    url = element.url or element.image_url or element.title_url
    return elements.link(url, label) if url else label


def _table(rows: list[list[Element | None]], names: Names) -> str:
    if not rows:
        return ""
    cells = [
        [_element(cell, names).replace("\n", " ").replace("|", r"\|") for cell in row]
        for row in rows
    ]
    cells.insert(1, ["---"] * len(cells[0]))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)
