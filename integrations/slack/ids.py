"""Slack's ids for people and chats. What came from Slack keeps its id, since bots know that."""

import re
from collections.abc import Iterable
from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache, cached

from chat.messages.references import channel_name
from chat.models import Chat
from chat.rooms.access import no_such_chat
from integrations.models import ImportedChat, ImportedPerson

TEAM, DOMAIN = "T0TIDECHAT", "tidechat"
# So that posting needs no SQL. An import, or a channel made private, shows after this long.
CACHE_SECONDS, CACHED = 10, 20_000
# An account's id changes only if an import is mapped onto it, and the old one goes on working.
USER_SECONDS = 300

_OWN = re.compile(r"([A-Z])0TC([0-9]{8,14})")
_user_ids: TTLCache[int, str] = TTLCache(CACHED, USER_SECONDS)
_user_ids_lock = Lock()


class Channel(NamedTuple):
    chat_id: int
    id: str
    # As events have it: "channel", "group" (a private channel), "mpim" or "im".
    type: str
    name: str


def own_id(letter: str, number: int) -> str:
    return f"{letter}0TC{number:08}"


def number_in(slack_id: str, letters: str) -> int | None:
    found = _OWN.fullmatch(slack_id)
    return int(found[2]) if found and found[1] in letters else None


def of_user(user_id: int) -> str:
    return of_users([user_id])[user_id]


def of_users(user_ids: Iterable[int]) -> dict[int, str]:
    with _user_ids_lock:
        found = {user_id: _user_ids.get(user_id, "") for user_id in user_ids}
    if missing := {user_id: own_id("U", user_id) for user_id in found if not found[user_id]}:
        imported = ImportedPerson.objects.filter(source="slack", key__regex="^[UW][A-Z0-9]+$")
        missing |= imported.filter(user__in=missing).order_by("-pk").values_list("user", "key")
        with _user_ids_lock:
            _user_ids.update(missing)
    return found | missing


def find_user(slack_id: str) -> int | None:
    return number_in(slack_id, "U") or _imported(ImportedPerson, "user", slack_id)


@cached(TTLCache(CACHED, CACHE_SECONDS), lock=Lock())
def of_chat(chat_id: int) -> Channel:
    """The caller has checked that its reader may know of this chat."""
    for channel in of_chats(list(Chat.objects.filter(pk=chat_id))):
        return channel
    raise no_such_chat()


def of_chats(chats: list[Chat]) -> list[Channel]:
    imported = ImportedChat.objects.filter(source="slack", chat__in=chats).order_by("-pk")
    known = dict(imported.values_list("chat", "key"))
    return [
        Channel(
            chat.pk,
            known.get(chat.pk) or own_id("D" if chat.has_fixed_members else "C", chat.pk),
            _type(chat),
            "directmessage"
            if chat.has_fixed_members
            else channel_name(chat.title) or f"mpdm-{chat.pk}",
        )
        for chat in chats
    ]


def find_chat(slack_id: str) -> int | None:
    return number_in(slack_id, "CD") or _imported(ImportedChat, "chat", slack_id)


def _imported(ties: type[ImportedPerson | ImportedChat], field: str, slack_id: str) -> int | None:
    return ties.objects.filter(source="slack", key=slack_id).values_list(field, flat=True).first()


def _type(chat: Chat) -> str:
    if chat.kind == Chat.Kind.CHANNEL:
        return "group" if chat.private else "channel"
    return "im" if chat.has_fixed_members else "mpim"
