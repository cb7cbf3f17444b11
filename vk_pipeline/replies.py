"""A reply on VK is a message in the channel that is marked for the pipeline to send on."""

from collections.abc import Sequence
from contextlib import suppress

from django.utils.translation import gettext as _

from chat.errors import Conflict, Invalid, NotFound
from chat.history.record import Body, Record
from chat.history.rewrite import rewrite
from chat.identity.actor import Actor
from chat.messages import reading
from chat.messages.compose import check_text, compose
from vk_pipeline.content import bodies
from vk_pipeline.content.plain import plain_text
from vk_pipeline.models import Community

EXTRA_KEY = "vk_reply"
MAX_TEXT_LENGTH = 9000


def compose_reply(
    actor: Actor, chat_id: int, seq: int, text: str, files: Sequence[str] = ()
) -> Body:
    """The addressee is copied, so a scheduled reply still goes if the original is pruned."""
    origin = reading.entry(actor, chat_id, seq).record.body.extra.get(bodies.EXTRA_KEY)
    if not origin:
        raise Invalid(_("This message did not come from VK."), code="not_from_vk")
    return compose_answer(
        actor, chat_id, origin["group_id"], origin["peer_id"], text, files, reply_to=seq
    )


def compose_answer(
    actor: Actor,
    chat_id: int,
    group_id: int,
    peer_id: int,
    text: str,
    files: Sequence[str] = (),
    *,
    reply_to: int | None = None,
    thread: int | None = None,
) -> Body:
    """The text stays as it was typed. It is sent, and shown, without its formatting."""
    if not Community.objects.filter(chat=chat_id, group_id=group_id).exists():
        refusal = _("This channel is no longer linked to that VK community.")
        raise Conflict(refusal, code="vk_not_linked")
    if len(text) > MAX_TEXT_LENGTH:
        refusal = _("VK takes %(limit)d characters at most, and this reply has %(length)d.")
        raise Invalid(
            refusal % {"limit": MAX_TEXT_LENGTH, "length": len(text)}, code="text_too_long"
        )
    body = compose(actor, chat_id, text, reply_to, files, thread=thread)
    check_text(plain_text(body.text, body.format), may_be_empty=bool(body.files))
    body.extra[EXTRA_KEY] = {"group_id": group_id, "peer_id": peer_id, "status": "pending"}
    return body


def is_pending(record: Record) -> bool:
    return bool(record.body.extra.get(EXTRA_KEY, {}).get("status") == "pending")


def settle(chat_id: int, seq: int, failure: str, message_id: int = 0) -> None:
    sent = {"status": "sent", "id": message_id}
    outcome = {"status": "failed", "error": failure} if failure else sent

    def change(record: Record) -> None:
        if is_pending(record):
            record.body.extra[EXTRA_KEY] |= outcome

    with suppress(NotFound):  # Pruned while it was being sent.
        rewrite(chat_id, seq, change)
