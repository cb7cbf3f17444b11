"""Who is who in a Telegram export, and which of our chats each of its chats becomes."""

from collections.abc import Callable, Iterator

from transfer.sources.common_form import Conversation, Person, Skipped, SourceMessage, UsernameOf
from transfer.telegram.first_pass import ChatOutline, ExportOutline, person_key
from transfer.telegram.json_types import DELETED_ACCOUNT, Entity

_DIRECT = {"personal_chat", "bot_chat"}


class Account:
    def __init__(self, outline: ExportOutline) -> None:
        self._people: dict[str, Person] = {}
        self.owner = self._owner(outline)
        for chat in outline.chats:
            if chat.kind in _DIRECT and chat.count:
                self.person(
                    chat.key, chat.authors.get(chat.key) or chat.title, chat.kind == "bot_chat"
                )
        for chat in outline.chats:
            for key, name in chat.authors.items():
                if chat.is_person(key):
                    self.person(key, name)
        self.listed = list(self._people.values())

    def person(self, key: str, name: str | None, is_bot: bool = False) -> Person:
        if key not in self._people:
            self._people[key] = Person(key, name or DELETED_ACCOUNT, is_bot=is_bot)
        return self._people[key]

    def mentioned(self, entity: Entity) -> Person | None:
        """The export gives nobody's @username but its owner's."""
        if entity.user_id is not None:
            return self.person(person_key(entity.user_id), entity.text)
        if self.owner and entity.text.lower() == f"@{self.owner.username.lower()}":
            return self.owner
        return None

    def conversation(
        self, chat: ChatOutline, messages: Callable[[UsernameOf], Iterator[SourceMessage | Skipped]]
    ) -> Conversation | None:
        """None for a personal chat that does not tell whose it is."""
        authors = [self._people[key] for key in chat.authors if chat.is_person(key)]
        if chat.kind in _DIRECT or chat.kind == "saved_messages":
            return self._personal(chat, authors, messages) if chat.count else None
        members = [person for person in authors if person.name not in chat.removed]
        if self.owner and not chat.prefix.startswith("left_chats"):
            members.append(self.owner)
        return Conversation(
            key=f"channel:{chat.key}",
            kind="channel",
            title=chat.title,
            members=members,
            messages=messages,
            roles={chat.creator: "owner"},
            private=not chat.kind.startswith("public"),
        )

    def _personal(
        self,
        chat: ChatOutline,
        authors: list[Person],
        messages: Callable[[UsernameOf], Iterator[SourceMessage | Skipped]],
    ) -> Conversation:
        """Such a chat's id is the other person's; saved messages have their owner's."""
        if chat.kind == "saved_messages":
            me = self.owner or self.person(chat.key, "Me")
            return Conversation(f"saved:{me.key}", "saved", "Saved messages", [me], messages)
        peer = self._people[chat.key]
        me = self.owner or next(
            (person for person in authors if person != peer),
            Person(f"exporter:{peer.key}", f"Contact of {peer.name}"),
        )
        key, other_side = f"direct:{me.key}:{peer.key}", f"direct:{peer.key}:{me.key}"
        return Conversation(key, "direct", chat.title, [me, peer], messages, other_side=other_side)

    def _owner(self, outline: ExportOutline) -> Person | None:
        """Only the export of a whole account says whose it is."""
        details = outline.owner
        if not details.get("user_id"):
            return None
        name = " ".join(str(details.get(part) or "") for part in ("first_name", "last_name"))
        username = str(details.get("username") or "").removeprefix("@")
        owner = Person(person_key(details["user_id"]), name.strip() or username, username)
        self._people[owner.key] = owner
        return owner
