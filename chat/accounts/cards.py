"""What somebody who knows of a person can see of them."""

from django.utils.translation import gettext as _

from chat.errors import NotFound
from chat.identity import presence
from chat.identity.actor import Actor
from chat.identity.people import Person, person_of
from chat.identity.reach import Reach, reach_of
from chat.identity.visibility import people_for
from chat.models import Block, UserSettings


class ProfileCard(Person):
    # Empty if it is not known.
    time_zone: str
    online: bool
    reach: Reach
    is_active: bool
    is_deleted: bool
    # Whether the caller has blocked them.
    blocked: bool
    bot_owner: Person | None


def card_of(actor: Actor, user_id: int) -> ProfileCard:
    user = people_for(actor).filter(pk=user_id).first()
    if user is None:
        apart = _("You share no chat with this person.")
        raise NotFound(
            apart if actor.is_guest else _("There is no such person."), code="unknown_user"
        )
    owner = people_for(actor).filter(pk=user.bot_owner_id).first() if user.bot_owner_id else None
    chosen = UserSettings.of(user_id)
    return ProfileCard(
        **person_of(user),
        time_zone=chosen.time_zone,
        reach=reach_of(chosen),
        online=user.is_active and user_id in presence.online([user_id]),
        is_active=user.is_active,
        is_deleted=user.is_erased,
        blocked=Block.objects.filter(blocker=actor.id, blocked=user).exists(),
        bot_owner=person_of(owner) if owner else None,
    )
