"""From what somebody typed to a record's body, whether it goes now or later."""

import re
from collections.abc import Sequence

from django.db.models.functions import Lower
from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.files import tickets
from chat.history.record import MENTION_EVERYONE, Body
from chat.history.span import span
from chat.identity.actor import Actor
from chat.messages.markdown import mentioned_names
from chat.messages.thread_roots import root_of
from chat.models import User
from chat.models.validators import EVERYONE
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
    return Body(
        text=text,
        reply_to=reply_to,
        thread=None if thread is None else root_of(actor, chat_id, thread, write=True),
        also_to_chat=also_to_chat and thread is not None,
        mentions=mentions_in(chat_id, text),
        files=list(dict.fromkeys(tickets.redeem(actor, chat_id, ticket) for ticket in files)),
    )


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


def mentions_in(chat_id: int, text: str) -> list[int]:
    """Only members can be mentioned."""
    names = mentioned_names(text)
    if not names:
        return []
    members = User.objects.filter(memberships__chat=chat_id).alias(lower=Lower("username"))
    # MySQL also takes "é" for "e", so its answer is only a short list.
    likely = members.filter(lower__in=names).order_by("pk").values_list("pk", "username")
    named = [user_id for user_id, username in likely if username.casefold() in names]
    return [MENTION_EVERYONE, *named] if EVERYONE in names else named
