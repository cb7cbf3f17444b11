from collections.abc import Iterator
from functools import partial

from django.utils.translation import gettext as _

from chat.models import User
from chat.rooms import dependents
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
        words = {"name": webhook.name, "title": chat.title}
        yield Dependent(text % words, hand_over, chat.pk, end=webhook.delete)


def _hand_over(webhook: Webhook, taker: User) -> None:
    webhook.creator = taker
    webhook.save(update_fields=["creator"])
