"""Which of this process's sockets hears what."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from chat.identity.credentials import Credential
from chat.live.outlet import Outlet, frame
from chat.storage import events
from chat.storage.events import Event


@dataclass(eq=False, slots=True)
class Listener:
    credential: Credential
    outlet: Outlet
    chat_ids: set[int] = field(default_factory=set)
    # While its chats are being looked up: the joins (True) and leaves that happen meanwhile.
    changes: dict[int, bool] | None = None


class Audience:
    def __init__(self) -> None:
        self.by_user: dict[int, set[Listener]] = {}
        self.by_chat: dict[int, set[Listener]] = {}

    def add(self, listener: Listener) -> None:
        """It hears nothing, even if it did before, until `settle` says which chats it is in."""
        self.remove(listener)
        listener.changes = {}
        self.by_user.setdefault(listener.credential.user_id, set()).add(listener)

    def settle(self, listener: Listener, chat_ids: Iterable[int]) -> None:
        changes, listener.changes = listener.changes or {}, None
        for chat_id, is_member in (dict.fromkeys(chat_ids, True) | changes).items():
            self._set_member(listener, chat_id, is_member=is_member)

    def remove(self, listener: Listener) -> None:
        for chat_id in list(listener.chat_ids):
            self._set_member(listener, chat_id, is_member=False)
        _discard(self.by_user, listener.credential.user_id, listener)

    def everyone(self) -> list[Listener]:
        return [listener for listeners in self.by_user.values() for listener in listeners]

    def heard(self, batch: Iterable[Event]) -> list[Event]:
        """Drops what nobody here would hear, before any work is spent on it."""
        kept, joined = [], set()
        for event in batch:
            if event.kind in {events.JOINED, events.LEFT}:
                wanted = event.seq in self.by_user
                joined.add(event.target_id)
            elif event.kind in {events.FOR_USER, events.RECHECK_LOGINS}:
                wanted = event.target_id in self.by_user
            elif event.kind == events.FOR_EVERYONE:
                wanted = True
            else:
                wanted = event.target_id in self.by_chat or event.target_id in joined
            if wanted:
                kept.append(event)
        return kept

    def deliver(self, batch: Sequence[tuple[Event, str]]) -> None:
        """A chat's events go out as one frame, but never past a join or a leave."""
        waiting: dict[int, list[str]] = defaultdict(list)
        for event, text in batch:
            if event.kind in {events.JOINED, events.LEFT}:
                self._fan_out(event.target_id, waiting.pop(event.target_id, []))
                for listener in self.by_user.get(event.seq, ()):
                    self._set_member(
                        listener, event.target_id, is_member=event.kind == events.JOINED
                    )
                self._tell(event.seq, text)
            elif event.kind == events.FOR_USER:
                self._fan_out_all(waiting)
                self._tell(event.target_id, text)
            elif event.kind == events.FOR_EVERYONE:
                first_line, left_out = event.text_and_left_out()
                for user_id in self.by_user.keys() - left_out:
                    self._tell(user_id, first_line)
            elif text:
                waiting[event.target_id].append(text)
        self._fan_out_all(waiting)

    def _fan_out_all(self, waiting: dict[int, list[str]]) -> None:
        for chat_id, texts in waiting.items():
            self._fan_out(chat_id, texts)
        waiting.clear()

    def _fan_out(self, chat_id: int, texts: list[str]) -> None:
        if texts:
            text = frame(texts)
            for listener in self.by_chat.get(chat_id, ()):
                listener.outlet.write(text)

    def _tell(self, user_id: int, text: str) -> None:
        for listener in self.by_user.get(user_id, ()):
            if listener.changes is None:
                listener.outlet.write(text)

    def _set_member(self, listener: Listener, chat_id: int, *, is_member: bool) -> None:
        if listener.changes is not None:
            listener.changes[chat_id] = is_member
        elif is_member:
            listener.chat_ids.add(chat_id)
            self.by_chat.setdefault(chat_id, set()).add(listener)
        else:
            listener.chat_ids.discard(chat_id)
            _discard(self.by_chat, chat_id, listener)


def _discard(index: dict[int, set[Listener]], key: int, listener: Listener) -> None:
    listeners = index.get(key, set())
    listeners.discard(listener)
    if not listeners:
        index.pop(key, None)
