"""Names and avatars by user id, copied into Redis so that showing a message needs no SQL."""

import time
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import cast

import msgspec
from django.db.models import Case, Q, When
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from chat.errors import Invalid, NotFound
from chat.identity.actor import Actor
from chat.identity.visibility import guests_unaware_of, people_for
from chat.models import Block, User
from chat.storage import events, keys
from chat.storage.client import redis
from chat.storage.scripts import write_when_full

SUGGESTIONS = 20


class Person(TypedDict):
    id: int
    username: str
    name: str
    avatar: str | None
    is_bot: bool
    guest: bool


def person_of(user: User) -> Person:
    # The file's name changes with the picture, which lets browsers cache it.
    version = (user.avatar.name or "").rpartition("/")[2]
    return Person(
        id=user.pk,
        username=user.username,
        name=user.name,
        avatar=f"/avatars/{user.pk}/{version}" if version else None,
        is_bot=user.is_bot,
        guest=user.is_guest,
    )


def by_id(user_ids: Iterable[int]) -> dict[int, Person]:
    """Erased accounts, and the id 0, are left out. A change shows everywhere within a second."""
    wanted, known = set(user_ids) - {0}, _read_during(int(time.monotonic()))
    if missing := [user_id for user_id in wanted if user_id not in known]:
        known |= _read(missing)
    return {user_id: person for user_id in wanted if (person := known[user_id])}


def acting_as(user_id: int) -> Actor:
    """For what is done in somebody's name while they are not asking. It has no staff rights."""
    person = by_id([user_id]).get(user_id)
    return Actor(user_id, is_guest=person is None or person["guest"])


def refresh(user_id: int) -> None:
    stored = redis().execute_command("HGET", keys.PEOPLE, user_id)
    former = _decode(stored) if stored else None
    person = _store("HSET", user_id, User.objects.filter(pk=user_id).first())
    _read_during.cache_clear()
    if former and person and person != former:
        change = {"type": "person_changed", "person": person, "former_name": former["name"]}
        tell_about(user_id, change)


def tell_about(user_id: int, event: Mapping[str, object]) -> None:
    """Sends a JSON event to the open tabs of everybody who may know of this person."""
    events.tell_everyone(event, but=guests_unaware_of(user_id))


def find(actor: Actor, username: str) -> User:
    """In any letter case, with or without its @."""
    name = username.strip().removeprefix("@")
    user = people_for(actor).filter(username__iexact=name, is_erased=False).first()
    if user is None:
        raise NotFound(_no_such_username(actor, name), code="unknown_user")
    return user


def _no_such_username(actor: Actor, name: str) -> str:
    """Anybody can take any display name, so it is pointed out and never taken for the person."""
    called = (
        people_for(actor).filter(display_name__iexact=name, is_active=True).order_by("username")
    )
    if name and (usernames := called.values_list("username", flat=True)[:SUGGESTIONS]):
        text = _("“%(name)s” is a display name. Give the username: %(usernames)s.")
        return text % {"name": name, "usernames": ", ".join(f"@{one}" for one in usernames)}
    return _("Nobody here is called “%(name)s”.") % {"name": name}


def find_active(actor: Actor, username: str) -> User:
    user = find(actor, username)
    if not user.is_active:
        raise Invalid(_("%(name)s is deactivated.") % {"name": user.username}, code="deactivated")
    return user


def find_all_active(actor: Actor, usernames: Iterable[str]) -> list[User]:
    """Each of them once, in the order given."""
    return list(dict.fromkeys(find_active(actor, username) for username in usernames))


def suggest(actor: Actor, typed: str, *, outside_chat: int | None = None) -> list[Person]:
    text = typed.strip().removeprefix("@")
    matching = Q(username__istartswith=text) | Q(display_name__icontains=text)
    users = people_for(actor).filter(matching, is_active=True)
    if outside_chat is not None:
        users = users.exclude(memberships__chat=outside_chat)
    return [person_of(user) for user in users.order_by(closeness(text), "username")[:SUGGESTIONS]]


def closeness(text: str, path: str = "") -> Case:
    """Sorts whole names first, then beginnings. `path` leads from the sorted rows to the user."""

    def either_name(lookup: str) -> Q:
        return Q((f"{path}username__{lookup}", text)) | Q((f"{path}display_name__{lookup}", text))

    whole = When(either_name("iexact"), then=0 if text else 1)
    return Case(whole, When(either_name("istartswith"), then=1), default=2)


def blocked_by(actor: Actor) -> list[Person]:
    blocked = Block.objects.filter(blocker=actor.id).values("blocked")
    users = people_for(actor).filter(pk__in=blocked)
    return [person_of(user) for user in users.order_by("username")]


@lru_cache(maxsize=1)
def _read_during(second: int) -> dict[int, Person | None]:
    return {}


def _read(user_ids: list[int]) -> dict[int, Person | None]:
    stored: list[bytes | None] = redis().execute_command("HMGET", keys.PEOPLE, *user_ids)
    found = {id_: _decode(one) for id_, one in zip(user_ids, stored, strict=True) if one}
    if missing := [id_ for id_ in user_ids if id_ not in found]:
        users = User.objects.in_bulk(missing)
        # HSETNX, so that this copy never replaces one that a change wrote meanwhile.
        found |= {id_: _store("HSETNX", id_, users.get(id_)) for id_ in missing}
    return found


def _decode(stored: bytes) -> Person | None:
    """A copy from before there were guests has no such field."""
    fields = msgspec.msgpack.decode(stored)
    return cast("Person", {"guest": False} | fields) if fields else None


def _store(command: str, user_id: int, user: User | None) -> Person | None:
    person = person_of(user) if user and not user.is_erased else None
    write_when_full(command, keys.PEOPLE, user_id, msgspec.msgpack.encode(person))
    return person
