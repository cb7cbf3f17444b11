"""Everything that a Slack message shows, as one Markdown text."""

from chat.messages.plain import literal
from transfer.markup import elements, spans
from transfer.slack import blocks, mrkdwn
from transfer.slack.mrkdwn import Names
from transfer.slack.shapes import Attachment, Content


def to_markdown(content: Content, names: Names) -> str:
    # As in Slack, `text` is only a stand-in when there are blocks.
    shown = blocks.to_markdown(content.blocks, names) if content.blocks else ""
    if not shown and content.text:
        text = content.text
        shown = (
            mrkdwn.to_markdown(text, names) if content.mrkdwn else literal(mrkdwn.unescape(text))
        )
    if not content.attachments:
        return shown.strip()
    return elements.paragraphs([shown, *(_attachment(each, names) for each in content.attachments)])


def _attachment(attachment: Attachment, names: Names) -> str:
    """A quote stands in for the coloured bar that Slack draws beside an attachment."""

    def text(value: object) -> str:
        return "" if value is None else mrkdwn.to_markdown(str(value), names).strip()

    def linked(label: str | None, url: str | None) -> str:
        return elements.link(url, text(label)) if url and label else text(label)

    heading = [
        linked(attachment.author_name, attachment.author_link),
        spans.bold(linked(attachment.title, attachment.title_link)),
    ]
    fields = (
        elements.lines([spans.bold(text(field.title)), text(field.value)])
        for field in attachment.fields or []
    )
    body = elements.paragraphs(
        [
            elements.lines(heading),
            text(attachment.text),
            *fields,
            blocks.to_markdown(attachment.blocks or [], names),
            elements.link(attachment.image_url or ""),
            blocks.buttons(attachment.actions or [], names),
        ]
    )
    pretext = text(attachment.pretext)
    if not body and not pretext:
        body = text(attachment.fallback)
    body = elements.paragraphs([body, text(attachment.footer)])
    return elements.paragraphs([pretext, elements.quote(body)])
