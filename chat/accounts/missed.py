"""Finds the mentions and direct messages that people have not seen."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from django.db.models import QuerySet

from chat.accounts import mail
from chat.history import read
from chat.history.read import Entry
from chat.history.record import Kind
from chat.history.span import Span, spans
from chat.history.waiting import waiting
from chat.models import Block, Chat, ChatMember, User

# Time to see a message without being told.
WAIT_MS = 5 * 60_000
# Anything older is not news, as after an import or when email is first set up.
HORIZON_MS = 24 * 3600_000
MOST_IN_A_CHAT = 1000
PERSONAL = {Chat.Kind.DIRECT, Chat.Kind.GROUP}


def waited_until(now: int) -> dict[int, int]:
    """For each chat with news, the last seq that has waited long enough."""
    chat_ids = _subscribed().values_list("chat_id", flat=True).distinct()
    return {
        chat_id: found.first_since - 1
        for chat_id, found in spans(dict.fromkeys(chat_ids, now - WAIT_MS)).items()
        if isinstance(found, Span) and found.last_time > now - HORIZON_MS
    }


def user_ids_behind(waited: Mapping[int, int]) -> list[int]:
    rows = _subscribed().filter(chat__in=waited).values_list("user", "chat", "emailed_seq")
    return sorted({user_id for user_id, chat_id, seq in rows if seq < waited[chat_id]})


class Batch:
    """What some people have missed. It takes two queries, and reads each message once."""

    def __init__(self, user_ids: list[int], waited: Mapping[int, int], now: int) -> None:
        self._waited, self._since = waited, now - HORIZON_MS
        self._entries: dict[int, dict[int, Entry]] = defaultdict(dict)
        blocks = Block.objects.filter(blocker__in=user_ids)
        self._blocks = set(blocks.values_list("blocker", "blocked"))
        self.members: dict[User, list[ChatMember]] = defaultdict(list)
        found = _subscribed().filter(user__in=user_ids, chat__in=waited)
        for member in found.select_related("user__settings", "chat").order_by("user", "pk"):
            if member.emailed_seq < waited[member.chat_id]:
                self.members[member.user].append(member)

    def missed_by(self, user: User, sent_after: int) -> Iterator[tuple[Chat, list[Entry]]]:
        is_personal = {one.chat_id: one.chat.kind in PERSONAL for one in self.members[user]}
        unseen = defaultdict(list)
        for one in reversed(waiting(user.pk, is_personal, MOST_IN_A_CHAT)):
            is_news = one.time >= self._since and one.time > sent_after
            if is_news and (one.is_mention or is_personal[one.chat_id]):
                unseen[one.chat_id].append(one.seq)
        for member in self.members[user]:
            due = range(member.emailed_seq + 1, self._waited[member.chat_id] + 1)
            entries = self._read(
                member.chat_id, [seq for seq in unseen[member.chat_id] if seq in due]
            )
            if news := [
                one for one in entries if (user.pk, one.record.author_id) not in self._blocks
            ]:
                yield member.chat, news

    def settle(self, users: list[User]) -> None:
        """What has waited is not considered again for these people."""
        members = [member for user in users for member in self.members[user]]
        for member in members:
            member.emailed_seq = self._waited[member.chat_id]
        ChatMember.objects.bulk_update(members, ["emailed_seq"])

    def _read(self, chat_id: int, seqs: list[int]) -> list[Entry]:
        known = self._entries[chat_id]
        if unknown := [seq for seq in seqs if seq not in known]:
            known |= read.pick(chat_id, unknown)
        return [known[seq] for seq in seqs if seq in known and known[seq].record.kind == Kind.TEXT]


def _subscribed() -> QuerySet[ChatMember]:
    """Everyone who wants email, in the chats that they have not muted."""
    members = ChatMember.objects.filter(muted=False, user__is_active=True, user__is_bot=False)
    return members.filter(user__in=mail.notice_readers()).exclude(
        user__settings__email_notices=False
    )
