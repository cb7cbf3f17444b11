from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from chat.models import User
from chat.rooms import dependents, membership
from chat.rooms.dependents import Dependent
from integrations.models import Webhook


@dependents.finder
def _webhooks(user: User, chat_id: int | None) -> Iterator[Dependent]:
    made = Webhook.objects.filter(creator=user, chat__members__user=user).select_related("chat")
    for webhook in made.filter(chat=chat_id) if chat_id else made:
        chat = webhook.chat
        named = chat.title and not chat_id
        text = _("Webhook “%(name)s” in #%(title)s") if named else _("Webhook “%(name)s”")
        hand_over = None if chat.has_fixed_members else partial(_hand_over, webhook)
        yield Dependent(text % {"name": webhook.name, "title": chat.title}, hand_over)


def _hand_over(webhook: Webhook, heir: User) -> User | None:
    """Its creator must be able to write in the chat, and handing over lets nobody in."""
    if taker := membership.successor(webhook.chat_id, webhook.creator_id, heir):
        webhook.creator = taker
        webhook.save(update_fields=["creator"])
    return taker
