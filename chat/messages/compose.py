"""From what somebody typed to a record's body, whether it goes now or later."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.files import tickets
from chat.history.record import Body, Format
from chat.history.span import span
from chat.identity.actor import Actor
from chat.messages import references, written_times
from chat.messages.thread_roots import root_of
from chat.rooms import access

MAX_TEXT = 10_000
MAX_FILES = 10
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")


def compose(
    actor: Actor,
    chat_id: int,
    text: str,
    reply_to: int | None = None,
    files: Sequence[str] = (),
    *,
    thread: int | None = None,
    also_to_chat: bool = False,
    format: Format = "chat",
) -> Body:
    """`files` are the ids that uploading gave. The caller still checks access as it stores this."""
    if len(files) > MAX_FILES:
        raise Invalid(_("A message holds at most %(limit)d files.") % {"limit": MAX_FILES})
    check_text(text, may_be_empty=bool(files))
    if reply_to is not None:
        access.require_writer(actor, chat_id)
        # An original that has been pruned is fine: the quote will say that it is gone.
        if not 1 <= reply_to <= span(chat_id).last_seq:
            raise Invalid(_("There is no message %(seq)d to reply to.") % {"seq": reply_to})
    body = Body(
        text=text,
        typed=format == "chat",
        reply_to=reply_to,
        thread=None if thread is None else root_of(actor, chat_id, thread, write=True),
        also_to_chat=also_to_chat and thread is not None,
        files=list(dict.fromkeys(tickets.redeem(actor, chat_id, ticket) for ticket in files)),
        time_zone=written_times.zone_for(actor.id, text),
    )
    return references.resolved(actor, chat_id, body)


def check_text(text: str, *, may_be_empty: bool = False) -> None:
    if len(text) > MAX_TEXT:
        raise Invalid(
            _("This message is too long: %(length)d characters, and the limit is %(limit)d.")
            % {"length": len(text), "limit": MAX_TEXT},
            code="text_too_long",
        )
    if not text.strip() and not may_be_empty:
        raise Invalid(_("This message is empty."), code="text_empty")
    require_storable(text)


def require_storable(text: str) -> None:
    if found := UNSTORABLE.search(text):
        if found[0] == "\x00":
            raise Invalid(_("Text cannot contain a NUL character."), code="bad_character")
        raise Invalid(_("Text cannot contain a lone surrogate."), code="bad_character")


def storable(text: str) -> str:
    """For text from elsewhere, whose author cannot be asked to mend it."""
    return UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", text)
