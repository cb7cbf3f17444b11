"""Groups such as @support. Anybody can make one."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.db.models import Prefetch, QuerySet
from django.utils.translation import gettext as _

from chat.errors import Conflict, Forbidden, Invalid, NotFound
from chat.identity import people
from chat.identity.actor import Actor
from chat.models import MentionGroup, User
from chat.models.validators import PRESENT, validate_username

MAX_GROUPS, MAX_MEMBERS, MAX_NAME = 200, 500, 50


def all_groups() -> QuerySet[MentionGroup]:
    members = Prefetch("members", User.objects.order_by("username"))
    return MentionGroup.objects.order_by("name").prefetch_related(members)


def may_change(actor: Actor, group: MentionGroup) -> bool:
    allowed = {group.created_by_id, *(member.pk for member in group.members.all())}
    return actor.is_staff or actor.id in allowed


@transaction.atomic
def create(actor: Actor, name: str, members: Sequence[str] = ()) -> MentionGroup:
    if MentionGroup.objects.count() >= MAX_GROUPS:
        raise Conflict(_("A site has at most %(limit)d groups.") % {"limit": MAX_GROUPS})
    group = MentionGroup(created_by_id=actor.id)
    _save_as(group, name)
    _add(group, members)
    return all_groups().get(pk=group.pk)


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
    group.members.remove(*map(people.find, remove))
    _add(group, add)
    return all_groups().get(pk=group.pk)


@transaction.atomic
def delete(actor: Actor, group_id: int) -> None:
    _to_change(actor, group_id).delete()


def _to_change(actor: Actor, group_id: int) -> MentionGroup:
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


def _add(group: MentionGroup, usernames: Sequence[str]) -> None:
    group.members.add(*map(people.find_active, usernames[: MAX_MEMBERS + 1]))
    if max(len(usernames), group.members.count()) > MAX_MEMBERS:
        raise Invalid(_("A group has at most %(limit)d people.") % {"limit": MAX_MEMBERS})
