"""How a record's author and text are shown, in a message and wherever another refers to it."""

from collections.abc import Mapping
from functools import partial

from django.utils.translation import gettext as _

from chat.history.record import Body, Record
from chat.identity.people import Person
from chat.messages import layouts, references
from chat.messages.quote_colors import with_quote_colors
from chat.messages.rendering.render import render


def author_name_of(record: Record, author: Person | None) -> str:
    if record.body.author_name or not record.author_id:
        return record.body.author_name
    return author["name"] if author else _("Deleted account")


def html_of(text: str, body: Body, known: Mapping[int, Person]) -> str:
    tags = references.tags(body, known)
    html = body.extra and layouts.draw(body, partial(render, format=body.format, references=tags))
    html = html or render(text, body.format, tags, is_comment=bool(body.forward))
    return with_quote_colors(html, body.extra.get("quote_colors")) if body.extra else html
