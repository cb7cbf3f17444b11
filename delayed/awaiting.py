"""Messages that wait for the other person of a direct chat: to start work, or to come online."""

from typing import Any

from django.dispatch import receiver
from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.identity import presence
from chat.identity.actor import Actor
from chat.identity.availability import Availability, availability_of
from chat.models import Chat, ChatMember
from chat.rooms import access
from chat.signals import availability_changed
from chat.storage.clock import now_ms
from delayed import updates
from delayed.store import reading, writing
from delayed.store.entry import Awaited, ScheduleEntry, When


def other_person(user_id: int, chat_id: int | None, when: When) -> Awaited:
    if chat_id is not None:
        chat = access.membership(Actor(user_id), chat_id).chat
        if chat.kind == Chat.Kind.DIRECT and (other := chat.members.exclude(user=user_id).first()):
            return Awaited(when, other.user_id)
    message = _("Only a message in a direct chat can wait for the other person.")
    raise Invalid(message, code="not_a_direct_chat")


def start_of_work(person: Availability, now: int) -> int:
    """A quiet status that has no end is not waited for."""
    return person.back_at(now) or person.hours.next_open(now)


def release_for_those_online() -> None:
    """Makes due what waits for somebody who is online now."""
    waiting = reading.waiting_for_online()
    members = [one for user_id in presence.online(list(waiting)) for one in waiting[user_id]]
    for entry in reading.pick_anywhere(members):
        if entry.waits_for_online:
            _move(entry, min(now_ms(), entry.due_ms), awaits=None)


@receiver(availability_changed)
def _follow_their_hours(user_id: int, **_: Any) -> None:
    own = ChatMember.objects.filter(user=user_id, chat__kind=Chat.Kind.DIRECT).values("chat")
    others = ChatMember.objects.filter(chat__in=own).exclude(user=user_id)
    awaited = Awaited("working_hours", user_id)
    due_ms = start_of_work(availability_of(user_id), now_ms())
    for author_id, chat_id in others.values_list("user_id", "chat_id"):
        for entry in reading.of_author(author_id, chat_id):
            if entry.awaits == awaited and entry.status == "pending" and entry.due_ms != due_ms:
                _move(entry, due_ms, awaits=awaited)


def _move(entry: ScheduleEntry, due_ms: int, awaits: Awaited | None) -> None:
    if writing.replace(entry, entry.revised(due_ms=due_ms, awaits=awaits)):
        updates.announce([entry])
