"""An overlong post is cut, as in Slack: the start of an alert is better than none of it."""

from django.utils.translation import gettext as _

from integrations.markup import elements

MAX_TEXT = 40_000


def within_limit(markdown: str, *, is_cut: bool = False) -> str:
    if len(markdown) <= MAX_TEXT and not is_cut:
        return markdown
    note = _("[Cut here: the message was longer than %(limit)d characters.]") % {"limit": MAX_TEXT}
    # A fence that is left open would make code of the note.
    room = MAX_TEXT - len(note) - len("…\n\n\n")
    kept = markdown[: room - min(len(elements.open_fence(markdown[:room])), room // 2)] + "…"
    return elements.paragraphs([elements.lines([kept, elements.open_fence(kept)]), note])[:MAX_TEXT]
