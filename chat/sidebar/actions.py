"""Arranging one's sidebar. A move names the neighbour to go before, so a repeat changes nothing."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from django.db import transaction
from django.utils.translation import gettext as _

from chat.errors import Conflict, Invalid, NotFound
from chat.identity.actor import Actor
from chat.models import SidebarPlace, SidebarSection, User
from chat.rooms import access
from chat.sidebar.listing import BUILT_IN, Kind, sections_of
from chat.storage import events

MAX_OWN_SECTIONS = 50

Row = TypeVar("Row", SidebarSection, SidebarPlace)


def add_section(actor: Actor, name: str, chat_id: int | None = None) -> None:
    """It goes above Channels, with this chat in it."""
    with _changing(actor) as sections:
        if len(sections) - len(BUILT_IN) >= MAX_OWN_SECTIONS:
            text = _("You have %(limit)d sections of your own, which is the limit.")
            raise Conflict(text % {"limit": MAX_OWN_SECTIONS}, code="too_many_sections")
        section = SidebarSection(user_id=actor.id)
        _name(section, name, sections)
        _put_before(section, _find(sections, Kind.CHANNELS), sections)
        if chat_id is not None:
            place_chat(actor, chat_id, section.key)


def rename_section(actor: Actor, key: str, name: str) -> None:
    with _changing(actor) as sections:
        _name(_find_own(sections, key), name, sections)


def collapse_section(actor: Actor, key: str, *, collapsed: bool) -> None:
    with _changing(actor) as sections:
        section = _find(sections, key)
        section.collapsed = collapsed
        section.save()


def move_section(actor: Actor, key: str, before: str | None) -> None:
    with _changing(actor) as sections:
        _put_before(_find(sections, key), _find(sections, before) if before else None, sections)


def delete_section(actor: Actor, key: str) -> None:
    """Its chats go back to where they would be by themselves."""
    with _changing(actor) as sections:
        _find_own(sections, key).delete()


def place_chat(actor: Actor, chat_id: int, key: str | None, before: int | None = None) -> None:
    """Without a section it goes back to its usual one. It goes last if `before` is not there."""
    with _changing(actor) as sections:
        member = access.membership(actor, chat_id)
        section = _find(sections, key) if key else None
        if section is None or section.kind in {Kind.CHANNELS, Kind.PEOPLE}:
            SidebarPlace.objects.filter(member=member).delete()
            return
        place, _new = SidebarPlace.objects.update_or_create(
            member=member, defaults={"section": section}
        )
        places = list(section.places.select_related("member").order_by("position"))
        neighbour = next((one for one in places if one.member.chat_id == before), None)
        _put_before(place, neighbour, places)


@contextmanager
def _changing(actor: Actor) -> Iterator[list[SidebarSection]]:
    """One change at a time for each person. Their tabs are told afterwards."""
    with transaction.atomic():
        User.objects.select_for_update().get(pk=actor.id)
        sections = sections_of(actor.id)
        for section in sections:
            if section.pk is None:
                section.save()
        yield sections
        transaction.on_commit(partial(events.tell_user, actor.id, {"type": "sidebar_changed"}))


def _find(sections: Sequence[SidebarSection], key: str) -> SidebarSection:
    for section in sections:
        if section.key == key:
            return section
    raise NotFound(_("There is no such section. It may have been deleted."))


def _find_own(sections: Sequence[SidebarSection], key: str) -> SidebarSection:
    section = _find(sections, key)
    if section.kind != Kind.OWN:
        raise Invalid(_("Only a section of your own can be renamed or deleted."))
    return section


def _name(section: SidebarSection, typed: str, sections: Sequence[SidebarSection]) -> None:
    name = " ".join(typed.split())
    if not name:
        raise Invalid(_("A section needs a name."))
    if any(str(one).casefold() == name.casefold() for one in sections if one != section):
        raise Conflict(_("You have a section called “%(name)s” already.") % {"name": name})
    section.name = name
    section.clean_fields()
    section.save()


def _put_before(row: Row, neighbour: Row | None, rows: Sequence[Row]) -> None:
    if neighbour == row:
        return
    ordered = [one for one in rows if one != row]
    ordered.insert(ordered.index(neighbour) if neighbour else len(ordered), row)
    moved = [(position, one) for position, one in enumerate(ordered) if one.position != position]
    for position, one in moved:
        one.position = position
    type(row).objects.bulk_update([one for _position, one in moved], ["position"])
