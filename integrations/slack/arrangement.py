"""Finds where each block and attachment has gone in a message's Markdown."""

from collections.abc import Iterator
from itertools import count, groupby
from zlib import crc32

import msgspec

from integrations.markup import elements
from integrations.slack import blocks, colors, content, layout
from integrations.slack.controls import Control, control_of, words
from integrations.slack.json_types import Attachment, Content, Element
from integrations.slack.layout import MAX_FIELDS, MAX_PARTS, Layout, Part, Span
from integrations.slack.references import Names

MAX_CONTROLS = 100
_BETWEEN_FIELDS = "\n>\n"


def arrange(given: Content, names: Names, text: str, *, is_cut: bool) -> Layout:
    """`text` is what `given` was converted to. If that was cut, the controls follow it whole."""
    arranger = _Arranger(names, text)
    parts = [part for part in arranger.parts(given) if part.spans or part.fields or part.controls]
    if is_cut or arranger.has_lost_text or len(parts) > MAX_PARTS:
        controls = [control for part in parts for control in part.controls]
        parts = [Part("text", spans=[(0, len(text))]), Part("actions", controls=controls)]
    repeats = any(part.type == "text" for part in parts) or content.text_of(given, names) == text
    return Layout(
        checksum=layout.checksum(text),
        version=crc32(msgspec.msgpack.encode([part.controls for part in parts])),
        parts=parts,
        fallback="" if repeats else given.text or "",
    )


class _Arranger:
    def __init__(self, names: Names, text: str) -> None:
        self._names, self._text, self._position = names, text, 0
        self._blocks, self._controls = count(1), count(1)
        self.has_lost_text = False

    def parts(self, given: Content) -> Iterator[Part]:
        if not blocks.to_markdown(given.blocks or [], self._names):
            yield Part("text", spans=self._take(content.text_of(given, self._names)))
        yield from map(self._block, given.blocks or [])
        for attachment in given.attachments or []:
            yield from self._attachment(attachment)

    def _block(self, block: Element) -> Part:
        part = Part(block.type, block.block_id or f"block-{next(self._blocks)}")
        part.controls = self._controls_of(_interactive(block), part.block_id)
        if block.type == "input":
            for control in part.controls:
                control.silent = not block.dispatch_action
                control.label = control.label or words(block.label)
        if block.type == "section":
            part.spans = self._take(blocks.element(block.text, self._names))
            fields = (blocks.element(field, self._names) for field in block.fields or [])
            part.fields = [span for field in fields for span in self._take(field)]
            beside = self._take(blocks.element(block.accessory, self._names))
            part.beside = [] if part.controls else beside
            self.has_lost_text |= len(part.fields) > MAX_FIELDS
        else:
            spans = self._take(blocks.to_markdown([block], self._names))
            part.spans = [] if block.type == "actions" else spans
        return part

    def _attachment(self, attachment: Attachment) -> Iterator[Part]:
        pretext, quote = content.attachment_of(attachment, self._names)
        yield Part("pretext", spans=self._take(pretext))
        rows = [(_interactive(block), block.block_id) for block in attachment.blocks or []]
        part = Part("attachment", color=colors.nearest(attachment.color))
        for row, block_id in rows:
            part.controls += self._controls_of(row, block_id or f"block-{next(self._blocks)}")
        actions = attachment.actions or []
        part.controls += self._controls_of(actions, attachment.callback_id or "", legacy=True)
        # Buttons that lead somewhere are in the text as links, and are not to be shown twice.
        links = {f"> {blocks.buttons(row, self._names)}" for row, _id in [*rows, (actions, None)]}
        for span in self._take(quote):
            part.spans += _around(links, quote, span)
            part.fields = self._short_fields(attachment, span)
        yield part

    def _short_fields(self, attachment: Attachment, within: Span) -> list[Span]:
        """The first of its fields that can stand side by side."""
        runs = groupby(attachment.fields or [], lambda field: field.short in (True, "true"))
        short = (list(run)[:MAX_FIELDS] for is_short, run in runs if is_short)
        fields = next((run for run in short if len(run) > 1), [])
        quotes = [elements.quote(content.field_of(field, self._names)) for field in fields]
        quotes = [quote for quote in quotes if quote]
        start = self._text.find(_BETWEEN_FIELDS.join(quotes), *within)
        spans = []
        for quote in quotes if start >= 0 else []:
            spans.append((start, start + len(quote)))
            start += len(quote) + len(_BETWEEN_FIELDS)
        return spans

    def _controls_of(
        self, row: list[Element], block_id: str, *, legacy: bool = False
    ) -> list[Control]:
        return [
            control_of(element, self._names, block_id, place, legacy=legacy)
            for element, place in zip(row, self._controls, strict=False)
            if place <= MAX_CONTROLS
        ]

    def _take(self, markdown: str) -> list[Span]:
        piece = markdown.strip()
        if not piece or self.has_lost_text:
            return []
        start = self._text.find(piece, self._position)
        if start < 0:
            self.has_lost_text = True
            return []
        self._position = start + len(piece)
        return [(start, self._position)]


def _interactive(block: Element) -> list[Element]:
    if block.type == "actions":
        return block.elements
    if block.type == "input":
        return [block.element] if block.element else []
    return [block.accessory] if block.accessory and block.accessory.type != "image" else []


def _around(left_out: set[str], text: str, span: Span) -> Iterator[Span]:
    """What is left of the span of `text` without these lines."""
    start, end = span
    position = start
    for line in text.split("\n"):
        if line in left_out:
            yield start, position
            start = min(position + len(line) + 1, end)
        position += len(line) + 1
    yield start, end
