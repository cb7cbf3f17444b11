"""A message as Slack's text, for other programs that read an export. It goes by way of the
message's HTML, so that it says what the chat shows, in either format."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from html.parser import HTMLParser

from chat.history.record import Format
from chat.messages.rendering.render import render
from chat.models.validators import EVERYONE, PRESENT

BROADCASTS = {f"@{EVERYONE}": "<!channel>", f"@{PRESENT}": "<!here>"}

_MARKERS = {"strong": "*", "em": "_", "s": "~"} | {f"h{level}": "*" for level in range(1, 7)}
# Line breaks between their children are only the layout of the HTML.
_SEPARATORS = {"ul": "\n", "ol": "\n", "blockquote": "\n", "tr": " | "} | dict.fromkeys(
    ("table", "thead", "tbody"), "\n"
)


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str | None] = field(default_factory=dict)
    parts: list[str] = field(default_factory=list)


def to_mrkdwn(text: str, format: Format, references: Mapping[str, str]) -> str:
    """`references` spells each case-folded `@name` and `#name` as Slack does: `<@U1>`."""
    tags = {
        name: (f'<span data-slack="{escape(spelling)}">', "</span>")
        for name, spelling in references.items()
    }
    writer = _Writer()
    writer.feed(render(text, format, tags))
    # Typed text has its blank lines in it. In Markdown every block is set apart.
    blocks = writer.open[0].parts
    return ("\n" if format == "chat" and not writer.has_paragraphs else "\n\n").join(blocks)


class _Writer(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.open, self.has_paragraphs = [_Element("blockquote")], False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.has_paragraphs |= tag == "p" and len(self.open) == 1
        if tag in {"ul", "ol"} and self.open[-1].tag == "li":
            self.open[-1].parts = ["".join(self.open[-1].parts).rstrip("\n"), "\n"]
        self.open.append(_Element(tag, dict(attrs)))

    def handle_data(self, data: str) -> None:
        if self.open[-1].tag not in _SEPARATORS:
            self.open[-1].parts.append(escape(data, quote=False))

    def handle_endtag(self, tag: str) -> None:
        element = self.open.pop()
        self.open[-1].parts.append(_written(element, self.open[-1]))


def _written(element: _Element, parent: _Element) -> str:
    text = _SEPARATORS.get(element.tag, "").join(element.parts)
    marker = _MARKERS.get(element.tag, "")
    match element.tag:
        case "a":
            url = escape(element.attributes["href"] or "", quote=False)
            text = f"<{url}>" if text in {"", url} else f"<{url}|{text}>"
        case "span":
            text = element.attributes.get("data-slack") or text
        case "code":
            text = f"```\n{text}```" if parent.tag == "pre" else f"`{text}`"
        case "blockquote":
            text = "&gt; " + text.replace("\n", "\n&gt; ")
        case "li":
            number = int(parent.attributes.get("start") or 1) + len(parent.parts)
            bullet = f"{number}. " if parent.tag == "ol" else "• "
            text = bullet + text.strip("\n").replace("\n", "\n    ")
        case "div":
            text = text.removesuffix("\n")
        case "hr":
            text = "---"
    return f"{marker}{text}{marker}"
