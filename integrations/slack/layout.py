"""How a message's blocks are arranged. Its text is stored once, and the layout points into it."""

from collections.abc import Callable, Iterable
from typing import Annotated
from zlib import crc32

import msgspec
from msgspec import Meta, Struct

from chat.history.record import Body
from chat.messages import layouts
from chat.messages.plain import escape
from integrations.markup import elements
from integrations.slack.controls import Control

KEY = "layout"
MAX_PARTS, MAX_FIELDS = 100, 10

Span = tuple[int, int]


class Part(Struct, omit_defaults=True):
    # A block's type, "attachment", its "pretext", or "text" for a message without blocks.
    type: str
    block_id: str = ""
    spans: list[Span] = []
    # A section's follow its spans, and an attachment's lie within them.
    fields: Annotated[list[Span], Meta(max_length=MAX_FIELDS)] = []
    # A section's picture, as a link.
    beside: Annotated[list[Span], Meta(max_length=1)] = []
    controls: list[Control] = []
    color: str = ""

    def text_in(self, text: str) -> str:
        return "".join(text[start:end] for start, end in self.spans)


class Layout(Struct, omit_defaults=True):
    # Of the text that it was made for: an edit by other means leaves it behind.
    checksum: int
    # Tells whether a click was meant for these controls, or for those before an update.
    version: int
    parts: Annotated[list[Part], Meta(max_length=MAX_PARTS)]
    # The `text` that came beside the blocks. It is not shown.
    fallback: str = ""

    @property
    def controls(self) -> list[Control]:
        return [control for part in self.parts for control in part.controls]


def checksum(text: str) -> int:
    return crc32(text.encode())


def of(body: Body) -> Layout | None:
    """It may come from an export, so may be junk."""
    if KEY not in body.extra:
        return None
    try:
        layout = msgspec.convert(body.extra[KEY], Layout)
    except msgspec.ValidationError:
        return None
    in_order = _in_order(span for part in layout.parts for span in part.spans + part.beside)
    in_order &= _in_order(span for part in layout.parts for span in part.fields)
    return layout if in_order and layout.checksum == checksum(body.text) else None


@layouts.register
def draw(body: Body, render: Callable[[str], str]) -> str | None:
    """Controls get places that hold only their links, until a page puts buttons there."""
    layout = of(body)
    if layout is None:
        return None
    drawn = []
    for number, part in enumerate(layout.parts):
        if part.type == "attachment" and part.fields:
            html = _quote_with_fields(part, body.text, render)
        else:
            html = render(part.text_in(body.text)) if part.spans else ""
            html += _in_columns([render(body.text[start:end]) for start, end in part.fields])
        for start, end in part.beside:
            html = _side_by_side(html, render(body.text[start:end]))
        if part.type in {"header", "context"}:
            html = f'<div class="block-{part.type}">{html}</div>'
        if part.controls:
            linked = (elements.link(one.url, escape(one.label)) for one in part.controls if one.url)
            links = render(" · ".join(linked))
            place = f'<div class="block-controls" data-part="{number}">{links}</div>'
            if part.type == "section":
                html = _side_by_side(html, place)
            elif part.type == "attachment" and html.endswith("</blockquote>\n"):
                html = html.removesuffix("</blockquote>\n") + f"{place}</blockquote>\n"
            else:
                html += place
        drawn.append(html)
    return "".join(drawn)


def _side_by_side(html: str, accessory: str) -> str:
    return f'<div class="block-section"><div>{html}</div>{accessory}</div>'


def _in_columns(fields: list[str]) -> str:
    cells = "".join(f"<div>{field}</div>" for field in fields)
    return cells and f'<div class="block-fields">{cells}</div>'


def _quote_with_fields(part: Part, text: str, render: Callable[[str], str]) -> str:
    first, last = part.fields[0][0], part.fields[-1][1]
    before = "".join(text[start : min(end, first)] for start, end in part.spans)
    after = "".join(text[max(start, last) : end] for start, end in part.spans)
    pieces = [before, *(text[start:end] for start, end in part.fields), after]
    start, *fields, end = (render(elements.unquote(piece)) for piece in pieces)
    return f"<blockquote>\n{start}{_in_columns(fields)}{end}</blockquote>\n"


def _in_order(spans: Iterable[Span]) -> bool:
    """So that no layout makes a text come out many times over."""
    ends = [0, *(end for span in spans for end in span)]
    return ends == sorted(ends)
