"""A reply on VK is a message in the channel that is marked for the pipeline to send on."""

from contextlib import suppress

from django.utils.translation import gettext as _

from chat.errors import Conflict, Invalid, NotFound
from chat.history.record import Body, Record
from chat.history.rewrite import rewrite
from chat.identity.actor import Actor
from chat.messages import reading
from chat.messages.compose import compose
from vk_pipeline.models import Community
from vk_pipeline.worker import posting

EXTRA_KEY = "vk_reply"
MAX_TEXT_LENGTH = 9000


def compose_reply(actor: Actor, chat_id: int, seq: int, text: str) -> Body:
    """The addressee is copied, so a scheduled reply still goes if the original is pruned."""
    origin = reading.entry(actor, chat_id, seq).record.body.extra.get(posting.EXTRA_KEY)
    if not origin:
        raise Invalid(_("This message did not come from VK."), code="not_from_vk")
    if not Community.objects.filter(chat=chat_id, group_id=origin["group_id"]).exists():
        refusal = _("This channel is no longer linked to that VK community.")
        raise Conflict(refusal, code="vk_not_linked")
    if len(text) > MAX_TEXT_LENGTH:
        refusal = _("VK takes %(limit)d characters at most, and this reply has %(length)d.")
        raise Invalid(
            refusal % {"limit": MAX_TEXT_LENGTH, "length": len(text)}, code="text_too_long"
        )
    body = compose(actor, chat_id, text, reply_to=seq)
    target = {"group_id": origin["group_id"], "peer_id": origin["peer_id"]}
    body.extra[EXTRA_KEY] = {**target, "status": "pending"}
    return body


def is_pending(record: Record) -> bool:
    return bool(record.body.extra.get(EXTRA_KEY, {}).get("status") == "pending")


def settle(chat_id: int, seq: int, failure: str) -> None:
    outcome = {"status": "failed", "error": failure} if failure else {"status": "sent"}

    def change(record: Record) -> None:
        if is_pending(record):
            record.body.extra[EXTRA_KEY] |= outcome

    with suppress(NotFound):  # Pruned while it was being sent.
        rewrite(chat_id, seq, change)
