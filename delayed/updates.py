from collections.abc import Iterable

from chat.storage import events
from delayed.store.entry import ScheduleEntry


def announce(entries: Iterable[ScheduleEntry]) -> None:
    """Tells the authors' tabs to reread. A delivery needs none: the message itself says it."""
    for author_id, chat_id in {(entry.author_id, entry.chat_id) for entry in entries}:
        events.tell_user(author_id, {"type": "delayed_changed", "chat_id": chat_id})
