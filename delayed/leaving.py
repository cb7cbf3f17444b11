from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from django.utils import formats, timezone
from django.utils.translation import gettext as _

from chat.models import User
from chat.rooms import dependents
from chat.rooms.dependents import Dependent
from chat.rooms.names import chat_names
from chat.storage.clock import from_ms
from delayed.store import reading, writing
from delayed.store.entry import ScheduleEntry


@dependents.finder
def _scheduled(user: User, chat_id: int | None) -> Iterator[Dependent]:
    """They are not handed over: nobody should send, or get to read, another's unsent words."""
    if not chat_id and (entries := _waiting(user.pk)):
        text = _("Scheduled messages and reminders: %(count)d") % {"count": len(entries)}
        yield Dependent(text, end=partial(_cancel, user.pk), details=list(_by_chat(entries)))


def _waiting(author_id: int) -> list[ScheduleEntry]:
    return [entry for entry in reading.of_author(author_id) if not entry.failure]


def _cancel(author_id: int) -> None:
    writing.remove(_waiting(author_id))


def _by_chat(entries: list[ScheduleEntry]) -> Iterator[str]:
    by_chat = defaultdict(list)
    for entry in entries:
        by_chat[entry.chat_id].append(entry)
    for chat_id, name in chat_names(by_chat).items():
        due = timezone.localtime(from_ms(by_chat[chat_id][0].due_ms))
        yield _("%(chat)s: %(count)d (repeating: %(repeating)d), next on %(time)s") % {
            "chat": name,
            "count": len(by_chat[chat_id]),
            "repeating": sum(entry.series is not None for entry in by_chat[chat_id]),
            "time": formats.date_format(due, "DATETIME_FORMAT"),
        }
