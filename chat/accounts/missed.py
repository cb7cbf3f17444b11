"""Finds the mentions and direct messages that people have not seen."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from chat.history import read
from chat.history.read import Entry
from chat.history.read_marks import read_states
from chat.history.record import MENTION_EVERYONE, Kind
from chat.history.span import Span, span, spans
from chat.models import Chat, ChatMember, User

# Time to see a message without being told.
WAIT_MS = 5 * 60_000
# Anything older is not news, as after an import or when email is first set up.
HORIZON_MS = 24 * 3600_000


class Stretch(NamedTuple):
    """A member's messages, after their `emailed_seq`, that have waited long enough."""

    member: ChatMember
    last_seq: int


def stretches(now: int) -> dict[User, list[Stretch]]:
    """For everyone who wants email, in the chats that they have not muted."""
    members = ChatMember.objects.filter(muted=False, user__is_active=True, user__is_bot=False)
    members = members.exclude(user__email="").exclude(user__settings__email_notices=False)
    chat_ids = members.values_list("chat_id", flat=True).distinct()
    waited = {
        chat_id: found.first_since - 1
        for chat_id, found in spans(dict.fromkeys(chat_ids, now - WAIT_MS)).items()
        if isinstance(found, Span) and found.last_time > now - HORIZON_MS
    }
    by_user = defaultdict(list)
    for member in members.filter(chat__in=waited).select_related("user", "chat").order_by("pk"):
        if member.emailed_seq < waited[member.chat_id]:
            by_user[member.user].append(Stretch(member, waited[member.chat_id]))
    return by_user


def missed(user: User, waiting: list[Stretch], now: int) -> Iterator[tuple[Chat, list[Entry]]]:
    states = read_states(user.pk, [member.chat_id for member, _last_seq in waiting])
    ignored = {user.pk, *user.blocks.values_list("blocked_id", flat=True)}
    for stretch in waiting:
        chat, state = stretch.member.chat, states[stretch.member.chat_id]
        is_personal = chat.kind in {Chat.Kind.DIRECT, Chat.Kind.GROUP}
        if not (state.unread if is_personal else state.mentions):
            continue
        entries = [
            entry
            for entry in _unread(stretch, state.read_seq, now - HORIZON_MS)
            if entry.record.author_id not in ignored
            and (is_personal or {user.pk, MENTION_EVERYONE} & set(entry.record.body.mentions))
        ]
        if entries:
            yield chat, entries


def _unread(stretch: Stretch, read_seq: int, since: int) -> Iterator[Entry]:
    chat_id = stretch.member.chat_id
    after = max(stretch.member.emailed_seq, read_seq, span(chat_id, since).first_since - 1)
    for entry in takewhile(
        lambda one: one.seq <= stretch.last_seq, read.scan(chat_id, after=after)
    ):
        if entry.record.kind == Kind.TEXT and entry.record.sent_at >= since:
            yield entry
