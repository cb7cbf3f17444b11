"""Groups such as @support. Anybody but a guest can make one."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from chat.errors import Conflict, Forbidden, Invalid, NotFound
from chat.identity import people
from chat.identity.actor import Actor
from chat.identity.visibility import groups_for, people_for, refuse_guest
from chat.models import MentionGroup, User
from chat.models.validators import PRESENT, validate_username

MAX_GROUPS, MAX_MEMBERS, MAX_NAME = 200, 500, 50


def all_groups(actor: Actor) -> QuerySet[MentionGroup]:
    members = Prefetch("members", people_for(actor).order_by("username"))
    return groups_for(actor).order_by("name").prefetch_related(members)


def may_change(actor: Actor, group: MentionGroup) -> bool:
    allowed = {group.created_by_id, *(member.pk for member in group.members.all())}
    return actor.is_staff or (actor.id in allowed and not actor.is_guest)


@transaction.atomic
def create(actor: Actor, name: str, members: Sequence[str] = ()) -> MentionGroup:
    refuse_guest(actor)
    if MentionGroup.objects.count() >= MAX_GROUPS:
        raise Conflict(_("A site has at most %(limit)d groups.") % {"limit": MAX_GROUPS})
    group = MentionGroup(created_by_id=actor.id)
    _save_as(group, name)
    _add(actor, group, members)
    return all_groups(actor).get(pk=group.pk)


@transaction.atomic
def change(
    actor: Actor,
    group_id: int,
    *,
    name: str | None = None,
    add: Sequence[str] = (),
    remove: Sequence[str] = (),
) -> MentionGroup:
    """All of it, or nothing."""
    group = _to_change(actor, group_id)
    if name is not None and _spelled(name) != group.name:
        _save_as(group, name)
    group.members.remove(*(people.find(actor, username) for username in remove))
    _add(actor, group, add)
    return all_groups(actor).get(pk=group.pk)


@transaction.atomic
def delete(actor: Actor, group_id: int) -> None:
    _to_change(actor, group_id).delete()


def _to_change(actor: Actor, group_id: int) -> MentionGroup:
    refuse_guest(actor)
    group = MentionGroup.objects.select_for_update().filter(pk=group_id).first()
    if group is None:
        raise NotFound(_("There is no such group."), code="unknown_group")
    if not may_change(actor, group):
        raise Forbidden(_("Only its members, its maker and administrators can change a group."))
    return group


def _spelled(name: str) -> str:
    return name.strip().removeprefix("@").casefold()


def _save_as(group: MentionGroup, name: str) -> None:
    group.name = _spelled(name)
    if len(group.name) > MAX_NAME:
        raise Invalid(_("A group's name has at most %(limit)d characters.") % {"limit": MAX_NAME})
    try:
        validate_username(group.name)
    except ValidationError as error:
        raise Invalid(error.messages[0]) from None
    taken = Conflict(_("@%(name)s means somebody else already.") % {"name": group.name})
    if group.name == PRESENT or User.objects.filter(username__iexact=group.name).exists():
        raise taken
    try:
        group.save()
    except IntegrityError:
        raise taken from None


def _add(actor: Actor, group: MentionGroup, usernames: Sequence[str]) -> None:
    group.members.add(*people.find_all_active(actor, usernames[: MAX_MEMBERS + 1]))
    if max(len(usernames), group.members.count()) > MAX_MEMBERS:
        raise Invalid(_("A group has at most %(limit)d people.") % {"limit": MAX_MEMBERS})
