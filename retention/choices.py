"""Reads what chats and their members ask for, in two queries however many chats there are."""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from chat.errors import Invalid
from chat.models import Chat, ChatMember
from retention.rule import Choices, Keep, Reason

Row = tuple[Any, ...]


class WhatIf(NamedTuple):
    """A step that has not been taken."""

    # A user's setting or override, a channel's rule, lifting the hold, or a change of members.
    scope: Literal["setting", "override", "rule", "lift", "leave", "add"]
    user_id: int = 0
    keep: Keep | None = None
    member_ids: Collection[int] = ()
    # The settings of those who are added.
    newcomers: Collection[Keep | None] = ()


def read(
    chat_ids: Collection[int], what_if: WhatIf | None = None
) -> dict[int, Choices | Exception]:
    """A chat that has been deleted is left out. One with an unreadable setting gives an error."""
    # Bots have no say, or adding a webhook would shorten a channel's history.
    people = ChatMember.objects.filter(chat__in=chat_ids, user__is_bot=False, user__is_erased=False)
    if what_if and what_if.scope == "leave":
        people = people.exclude(pk__in=what_if.member_ids)
    members = defaultdict(list)
    for row in people.values_list(
        "chat_id",
        "user_id",
        "user__settings__history_type",
        "user__settings__history_value",
        "override__type",
        "override__value",
    ):
        members[row[0]].append(row)

    chats = Chat.objects.filter(pk__in=chat_ids)
    found: dict[int, Choices | Exception] = {}
    for chat in chats.values_list("pk", "kind", "policy__hold", "policy__type", "policy__value"):
        try:
            found[chat[0]] = _choices(chat, members[chat[0]], what_if)
        except (Invalid, ValueError) as error:
            found[chat[0]] = error
    return found


@lru_cache(maxsize=4096)
def keep_of(type_: Any, value: int | None) -> Keep | None:
    if not type_ and value is None:
        return None
    if type_ not in {"count", "age"} or not value:
        raise Invalid(f"A history setting cannot be read: type {type_!r}, value {value!r}.")
    return Keep(type_, value)


def _choices(chat: Row, members: list[Row], what_if: WhatIf | None) -> Choices:
    _, kind, hold, own_type, own_value = chat
    asked = []
    for _, user_id, setting_type, setting_value, override_type, override_value in members:
        setting = keep_of(setting_type, setting_value)
        override = keep_of(override_type, override_value)
        if what_if and what_if.user_id == user_id:
            setting = what_if.keep if what_if.scope == "setting" else setting
            override = what_if.keep if what_if.scope == "override" else override
        # Saved messages go only by what their owner said about them in particular.
        asked.append(override if kind == "saved" else override or setting)
    asked += what_if.newcomers if what_if else ()
    own_rule = what_if.keep if what_if and what_if.scope == "rule" else keep_of(own_type, own_value)
    held = hold and not (what_if and what_if.scope == "lift")
    return Choices(kind, asked, own_rule, Reason(hold) if held else None)
