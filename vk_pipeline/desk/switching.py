"""Which communities have a desk: new ones at once, and earlier ones when somebody says so."""

from django.db import transaction

from chat.history.span import span
from chat.storage import events
from chat.storage.clock import now_ms
from vk_pipeline.desk.models import Desk
from vk_pipeline.models import Community

# Who wrote before this and got no answer here has probably had one elsewhere.
LOOK_BACK_MS = 7 * 86_400_000


def switch_on(community: Community) -> None:
    Desk.objects.get_or_create(community=community, defaults={"read_to": _start(community)})
    announce(community.chat_id)


def start_over(community: Community) -> None:
    """Its channel or its number has changed, so its conversations point to nothing."""
    with transaction.atomic():
        if desk := Desk.objects.select_for_update().filter(community=community).first():
            desk.conversations.all().delete()
            desk.read_to = _start(community)
            desk.save()
    announce(community.chat_id)


def announce(chat_id: int) -> None:
    """For a change that no record tells of."""
    transaction.on_commit(lambda: events.tell_chat(chat_id, {"type": "vk_desk_changed"}))


def _start(community: Community) -> int:
    return span(community.chat_id, since=now_ms() - LOOK_BACK_MS).first_since - 1
