"""Whom and what the `@names` and `#names` of a message refer to. It is settled on writing."""

import re
from collections.abc import Collection, Mapping

from django.db.models.functions import Lower
from msgspec.structs import replace

from chat.history.record import MENTION_EVERYONE, Body
from chat.identity import presence
from chat.identity.actor import Actor
from chat.identity.people import Person
from chat.identity.visibility import groups_for, public_channels_for
from chat.messages.rendering.render import names_in
from chat.models import User
from chat.models.validators import EVERYONE, PRESENT

_NOT_IN_A_NAME = re.compile(r"\W+")


def resolved(actor: Actor, chat_id: int, body: Body) -> Body:
    """Only members can be mentioned, and only public channels linked."""
    names = names_in(body.text, body.format)
    if not names and not (body.mentions or body.channels or body.groups):
        return body
    called = {name[1:] for name in names if name[0] == "@"}
    named = _members_called(chat_id, called - {EVERYONE})
    groups = _groups(actor, chat_id, called - {EVERYONE, *named})
    everyone = [MENTION_EVERYONE] if EVERYONE in called else []
    user_ids = [*everyone, *named.values(), *(id_ for ids in groups.values() for id_ in ids)]
    linked = {name[1:] for name in names if name[0] == "#"}
    channels = linkable_channels(actor) if linked else {}
    return replace(
        body,
        mentions=list(dict.fromkeys(user_ids)),
        groups=sorted(groups),
        channels={name: channels[name][0] for name in sorted(linked & channels.keys())},
    )


def edited(actor: Actor, chat_id: int, body: Body) -> Body:
    """Mending a typo must not mention whoever has come online, or joined a group, since."""
    fresh = resolved(actor, chat_id, body)
    if not body.groups or fresh.groups != body.groups:
        return fresh
    called = {name[1:] for name in names_in(body.text, body.format) if name[0] == "@"}
    everyone = [MENTION_EVERYONE] if EVERYONE in called else []
    before = filter(None, body.mentions)
    user_ids = [*everyone, *before, *_members_called(chat_id, called).values()]
    return replace(fresh, mentions=list(dict.fromkeys(user_ids)))


def tags(body: Body, known: Mapping[int, Person]) -> dict[str, tuple[str, str]]:
    """What `render` puts around each name."""
    if not (body.mentions or body.channels or body.groups):
        return {}
    found = {
        f"#{name}": (f'<a class="mention" href="/chats/{chat_id}">', "</a>")
        for name, chat_id in body.channels.items()
    }
    found |= {f"@{name}": ('<span class="mention">', "</span>") for name in body.groups}
    for user_id in body.mentions:
        if user_id in known or user_id == MENTION_EVERYONE:
            name = known[user_id]["username"].casefold() if user_id else EVERYONE
            found[f"@{name}"] = (f'<span class="mention" data-user-id="{user_id}">', "</span>")
    return found


def linkable_channels(actor: Actor) -> dict[str, tuple[int, str]]:
    """Id and title by what follows the `#`. Of two with one name, the open or else the older."""
    public = public_channels_for(actor)
    return {
        channel_name(title): (chat_id, title)
        for chat_id, title in public.order_by("-archived", "-pk").values_list("pk", "title")
    }


def channel_name(title: str) -> str:
    return _NOT_IN_A_NAME.sub("-", title).strip("-").casefold()


def _members_called(chat_id: int, names: Collection[str]) -> dict[str, int]:
    members = User.objects.filter(memberships__chat=chat_id).alias(lower=Lower("username"))
    # MySQL also takes "é" for "e", so its answer is only a short list.
    likely = members.filter(lower__in=names).order_by("pk").values_list("username", "pk")
    return {name.casefold(): user_id for name, user_id in likely if name.casefold() in names}


def _groups(actor: Actor, chat_id: int, names: Collection[str]) -> dict[str, list[int]]:
    """Of each group, the people who are in this chat."""
    members = User.objects.filter(memberships__chat=chat_id, is_active=True).order_by("pk")
    groups = {
        group.name: list(members.filter(mention_groups=group).values_list("pk", flat=True))
        for group in groups_for(actor).filter(name__in=names)
        if group.name in names
    }
    if PRESENT in names:
        groups[PRESENT] = sorted(presence.online(list(members.values_list("pk", flat=True))))
    return groups
