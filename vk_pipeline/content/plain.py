"""VK shows no formatting. So an answer is sent as plain text, and shown here as that same text."""

from functools import lru_cache
from html.parser import HTMLParser
from urllib.parse import unquote

from chat.history.record import Body, Format
from chat.messages import layouts
from chat.messages.rendering.budget import MESSAGE_STEPS, Budget
from chat.messages.rendering.inline import NAME_MARK, verbatim
from chat.messages.rendering.render import render

PARAGRAPHS = {"p", "h1", "h2", "h3", "h4", "h5", "h6"}
LINES = PARAGRAPHS | {"div", "pre", "li", "tr", "blockquote", "hr"}
CONTAINERS = {"", "ul", "ol", "blockquote", "table", "thead", "tbody", "tr"}


@lru_cache(1024)
def plain_text(text: str, format: Format) -> str:
    """Markers go. Lines, list items, quotes and the addresses of links stay."""
    reader = _Reader()
    reader.feed(render(text, format).replace("<br />\n", "\n"))
    reader.close()
    return reader.text.strip("\n")


@layouts.register
def draw(body: Body, render: layouts.Render) -> str | None:
    mark = body.extra.get("vk_reply")
    # An answer that was sent with no note of its `id` went out with its markers.
    if not mark or not body.text or (mark.get("status") == "sent" and "id" not in mark):
        return None
    return _as_html(plain_text(body.text, body.format))


@lru_cache(1024)
def _as_html(text: str) -> str:
    html = verbatim(text, Budget(MESSAGE_STEPS)).replace(NAME_MARK, "").replace("\n", "<br />\n")
    return f'<p class="spaced">{html}</p>\n'


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.text = ""
        # Each open element, its attributes, and where its text begins.
        self._open: list[tuple[str, dict[str, str | None], int]] = [("", {}, 0)]
        # For each open list, the next item's number, or None for bullets.
        self._numbers: list[int | None] = []
        self._closed = ""
        self._marker_end = -1

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in LINES and len(self.text) != self._marker_end:
            self._end_line()
        if tag in PARAGRAPHS and self._closed in PARAGRAPHS:
            self.text += "\n"
        elif tag in {"td", "th"} and self._closed == tag:
            self.text += " | "
        elif tag in {"ul", "ol"}:
            self._numbers.append(int(dict(attrs).get("start") or 1) if tag == "ol" else None)
        elif tag == "li":
            number = self._numbers[-1]
            self.text += "  " * (len(self._numbers) - 1)
            self.text += "- " if number is None else f"{number}. "
            self._numbers[-1] = None if number is None else number + 1
            self._marker_end = len(self.text)
        self._closed = ""
        self._open.append((tag, dict(attrs), len(self.text)))

    def handle_endtag(self, tag: str) -> None:
        _tag, attributes, start = self._open.pop()
        before, inside = self.text[:start], self.text[start:]
        if tag == "a":
            target = attributes.get("href") or ""
            typed = unquote(inside)
            if unquote(target) not in {typed, f"http://{typed}", f"mailto:{typed}"}:
                self.text += f" ({target})"
        elif tag == "blockquote":
            self.text = before + "\n".join(f"> {line}".rstrip() for line in inside.splitlines())
        elif tag in {"s", "del"}:
            # Without its markers, a price that is struck out would read as valid.
            self.text = f"{before}~~{inside}~~"
        elif tag in {"ul", "ol"}:
            self._numbers.pop()
        if tag in LINES:
            self._end_line()
        self._closed = tag

    def handle_data(self, data: str) -> None:
        is_between_blocks = self._open[-1][
            0
        ] in CONTAINERS or self._closed in LINES | CONTAINERS - {""}
        if data != "\n" or not (is_between_blocks or len(self.text) == self._marker_end):
            self.text += data
            self._closed = ""

    def _end_line(self) -> None:
        if self.text and not self.text.endswith("\n"):
            self.text += "\n"
