"""Everything that a Slack message shows, as one Markdown text."""

from typing import Any, NamedTuple

from integrations.markup import elements, spans
from integrations.slack import blocks, colors, mrkdwn
from integrations.slack.json_types import Attachment, Content, Field
from integrations.slack.references import Names


class Converted(NamedTuple):
    markdown: str
    extra: dict[str, Any]
    """For the record's `extra`: the colours of the quotes that stand for attachments."""


def convert(content: Content, names: Names) -> Converted:
    # As in Slack, `text` is only a stand-in when there are blocks.
    shown = blocks.to_markdown(content.blocks, names) if content.blocks else ""
    shown = shown or text_of(content, names)
    if not content.attachments:
        return Converted(shown.strip(), {})
    parts, quote_colors = [shown], [""] * elements.count_quotes(shown)
    for attachment in content.attachments:
        pretext, quote = attachment_of(attachment, names)
        parts += [pretext, quote]
        quote_colors += [""] * elements.count_quotes(pretext)
        if quote:
            # A link's preview has the colour of its site, which tells of no state.
            quote_colors.append("" if attachment.from_url else colors.nearest(attachment.color))
    extra = {"quote_colors": quote_colors} if any(quote_colors) else {}
    return Converted(elements.paragraphs(parts), extra)


def text_of(content: Content, names: Names) -> str:
    converter = mrkdwn.to_markdown if content.mrkdwn else mrkdwn.unformatted
    return converter(content.text, names) if content.text else ""


def attachment_of(attachment: Attachment, names: Names) -> tuple[str, str]:
    """What comes before it, and the quote that stands for the part beside Slack's bar."""

    def text(value: object) -> str:
        return _text(value, names)

    def linked(label: str | None, url: str | None) -> str:
        return elements.link(url, text(label)) if url and label else text(label)

    heading = [
        linked(attachment.author_name, attachment.author_link),
        _bold(linked(attachment.title, attachment.title_link)),
    ]
    body = elements.paragraphs(
        [
            elements.lines(heading),
            text(attachment.text),
            *(field_of(field, names) for field in attachment.fields or []),
            blocks.to_markdown(attachment.blocks or [], names),
            elements.link(attachment.image_url or ""),
            blocks.buttons(attachment.actions or [], names),
        ]
    )
    pretext = text(attachment.pretext)
    if not body and not pretext:
        body = text(attachment.fallback)
    body = elements.paragraphs([body, text(attachment.footer)])
    return pretext, elements.quote(body)


def field_of(field: Field, names: Names) -> str:
    return elements.lines([_bold(_text(field.title, names)), _text(field.value, names)])


def _text(value: object, names: Names) -> str:
    return "" if value is None else mrkdwn.to_markdown(str(value), names).strip()


def _bold(markdown: str) -> str:
    """A title that its sender has made bold already is not marked twice."""
    return markdown if "**" in markdown else spans.bold(markdown)
