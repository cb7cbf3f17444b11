"""What a channel's managers decide: the switch to a desk, its hours and its deadline."""

from typing import Annotated

from django.utils.translation import gettext as _
from pydantic import Field
from typing_extensions import TypedDict

from chat.accounts.working_hours import WeeklyHours, clock_of
from chat.errors import Conflict, Invalid
from chat.identity.actor import Actor
from chat.messages.compose import require_storable
from chat.models.validators import validate_time_zone
from chat.rooms import access
from vk_pipeline.desk import switching
from vk_pipeline.desk.access import desk_to_change, desk_to_read
from vk_pipeline.desk.models import Desk
from vk_pipeline.models import Community
from vk_pipeline.replies import MAX_TEXT_LENGTH

MAX_DEADLINE_MINUTES = 7 * 24 * 60


class VkDeskSettings(TypedDict):
    time_zone: Annotated[str, Field(max_length=64)]
    hours: WeeklyHours | None
    deadline_minutes: Annotated[int, Field(ge=1, le=MAX_DEADLINE_MINUTES)] | None
    automatic_answer: Annotated[str, Field(max_length=MAX_TEXT_LENGTH)]


def switch_on(actor: Actor, chat_id: int) -> None:
    access.require_open(access.require_manager(actor, chat_id).chat)
    if not (community := Community.objects.filter(chat=chat_id).first()):
        raise Conflict(_("This channel is not linked to a VK community."), code="vk_not_linked")
    switching.switch_on(community)


def settings_of(actor: Actor, chat_id: int) -> VkDeskSettings:
    return _present(desk_to_read(actor, chat_id))


def change(actor: Actor, chat_id: int, chosen: VkDeskSettings) -> VkDeskSettings:
    access.require_manager(actor, chat_id)
    with desk_to_change(actor, chat_id) as desk:
        desk.time_zone = chosen["time_zone"].strip()
        desk.week = _normal(chosen["hours"]) if chosen["hours"] else None
        desk.deadline_minutes = chosen["deadline_minutes"]
        desk.automatic_answer = chosen["automatic_answer"].strip()
        require_storable(desk.time_zone + desk.automatic_answer)
        validate_time_zone(desk.time_zone)
        if desk.automatic_answer and not desk.week:
            text = _("An automatic answer goes out of working hours, so it needs those to be set.")
            raise Invalid(text, code="vk_no_hours")
        desk.save()
        switching.announce(chat_id)
        return _present(desk)


def _normal(hours: WeeklyHours) -> WeeklyHours:
    start, end = clock_of(hours["start"]), clock_of(hours["end"])
    return WeeklyHours(days=sorted(set(hours["days"])), start=f"{start:%H:%M}", end=f"{end:%H:%M}")


def _present(desk: Desk) -> VkDeskSettings:
    return VkDeskSettings(
        time_zone=desk.time_zone,
        hours=desk.week,
        deadline_minutes=desk.deadline_minutes,
        automatic_answer=desk.automatic_answer,
    )
