"""A first pass over result.json.

The export lists no members, marks a pin only by a later record, and may name a chat after its
messages. The pass also finds a broken file before anything is stored.
"""

from dataclasses import dataclass, field
from typing import Any

import ijson

from transfer.sources.json_stream import JsonFile
from transfer.telegram.json_types import DELETED_ACCOUNT

_CHAT_PREFIXES = ("", "chats.list.item", "left_chats.list.item")
_MESSAGE_FIELDS = ("from", "from_id", "actor", "actor_id", "action", "message_id")
_CHAT, _CHAT_FIELD, _LIST, _MESSAGE, _MESSAGE_FIELD, _MEMBER, _OWNER_FIELD = range(7)


@dataclass
class ChatOutline:
    prefix: str
    """Where ijson finds its messages."""
    fields: dict[str, Any] = field(default_factory=dict)
    has_messages: bool = False
    count: int = 0
    authors: dict[str, str] = field(default_factory=dict)
    removed: set[str] = field(default_factory=set)
    """Names of those whose last trace is their removal."""
    creator: str = ""
    pins: set[str] = field(default_factory=set)

    @property
    def kind(self) -> str:
        return str(self.fields.get("type") or "private_group")

    @property
    def title(self) -> str:
        return str(self.fields.get("name") or DELETED_ACCOUNT)

    @property
    def key(self) -> str:
        return person_key(self.fields.get("id"), self.title)

    def is_person(self, author_key: str) -> bool:
        """A channel or a group can speak as itself."""
        if author_key.startswith(("channel", "chat")) or author_key == person_key(None):
            return False
        return author_key != self.key or not self.kind.endswith(("channel", "group"))

    def see(self, message: dict[str, Any], members: list[Any]) -> None:
        self.count += 1
        name = message.get("from") or message.get("actor") or ""
        key = person_key(message.get("from_id") or message.get("actor_id"), name)
        if "from" in message or key not in self.authors:
            self.authors[key] = str(name) or self.authors.get(key, "")
        self.removed.discard(name)
        match message.get("action"):
            case "pin_message":
                self.pins.add(str(message.get("message_id")))
            case "create_group":
                self.creator = key
            case "remove_members":
                self.removed.update(members)
            case "invite_members":
                self.removed.difference_update(members)


@dataclass
class ExportOutline:
    chats: list[ChatOutline] = field(default_factory=list)
    owner: dict[str, Any] = field(default_factory=dict)


def person_key(telegram_id: object, name: object = "") -> str:
    """Newer exports write `user42` where older ones wrote 42; the oldest give only a name."""
    if not telegram_id:
        return f"name:{name or ''}"
    return str(telegram_id).removeprefix("user").removesuffix(".0")


def read_outline(file: JsonFile) -> ExportOutline:
    outline = ExportOutline()
    places = _places()
    open_chats: list[ChatOutline] = []
    message: dict[str, Any] = {}
    members: list[Any] = []
    for prefix, event, value in ijson.parse(file, use_float=True):
        if event == "map_key" or prefix not in places:
            continue
        place, name = places[prefix]
        if place == _MESSAGE_FIELD:
            message[name] = value
        elif place == _MESSAGE and event not in {"start_map", "start_array"}:
            open_chats[-1].see(message, members)
            message, members = {}, []
        elif place == _MEMBER:
            members.append(value)
        elif place == _CHAT and event == "start_map":
            open_chats.append(ChatOutline(name))
        elif place == _CHAT and event == "end_map" and (chat := open_chats.pop()).has_messages:
            outline.chats.append(chat)
        elif place == _LIST and event == "start_array":
            open_chats[-1].has_messages = True
        elif place in {_CHAT_FIELD, _OWNER_FIELD}:
            fields = open_chats[-1].fields if place == _CHAT_FIELD else outline.owner
            fields[name] = value
    return outline


def _places() -> dict[str, tuple[int, str]]:
    places = {
        f"personal_information.{name}": (_OWNER_FIELD, name)
        for name in ("user_id", "first_name", "last_name", "username")
    }
    for chat in _CHAT_PREFIXES:
        inside = f"{chat}." if chat else ""
        message = f"{inside}messages.item"
        places[chat] = (_CHAT, message)
        places[f"{inside}messages"] = (_LIST, "")
        places[message] = (_MESSAGE, "")
        places[f"{message}.members.item"] = (_MEMBER, "")
        places |= {inside + name: (_CHAT_FIELD, name) for name in ("id", "name", "type")}
        places |= {f"{message}.{name}": (_MESSAGE_FIELD, name) for name in _MESSAGE_FIELDS}
    return places
