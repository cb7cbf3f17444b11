"""Finds what people may have missed, for the rule to decide on."""

from collections import defaultdict
from collections.abc import Mapping

from django.db.models import Min, QuerySet

from attention.gathering import Gatherer, Item
from attention.rule import OLDEST_NEWS_MS
from chat.accounts import mail
from chat.history.span import Span, spans
from chat.history.waiting import waiting
from chat.models import Chat, ChatMember, User

# Time to see a message without being told.
WAIT_MS = 5 * 60_000
MOST_IN_A_CHAT = 1000


def waited_until(now: int) -> dict[int, int]:
    """For each chat in which somebody is behind, the last seq that has waited long enough."""
    lowest = dict(_subscribed().values_list("chat_id").annotate(Min("emailed_seq")))
    return {
        chat_id: found.first_since - 1
        for chat_id, found in spans(dict.fromkeys(lowest, now - WAIT_MS)).items()
        if isinstance(found, Span)
        and found.last_time > now - OLDEST_NEWS_MS
        and found.first_since - 1 > lowest[chat_id]
    }


def user_ids_behind(waited: Mapping[int, int]) -> list[int]:
    rows = _subscribed().filter(chat__in=waited).values_list("user", "chat", "emailed_seq")
    return sorted({user_id for user_id, chat_id, seq in rows if seq < waited[chat_id]})


class Batch:
    """What some people have missed. It takes two queries, and reads each message once."""

    def __init__(self, user_ids: list[int], waited: Mapping[int, int], now: int) -> None:
        self._waited, gatherer = waited, Gatherer(now)
        among = _subscribed().filter(user__in=user_ids, chat__in=waited).order_by("user", "pk")
        behind = [one for one in gatherer.members(among) if one.emailed_seq < waited[one.chat_id]]
        self.members: dict[User, list[ChatMember]] = defaultdict(list)
        for member in behind:
            self.members[member.user].append(member)
        seqs = {one: own for user in self.members for one, own in self._unread(user).items()}
        self._items = gatherer.items(behind, seqs.__getitem__, most=MOST_IN_A_CHAT)

    def missed_by(self, user: User) -> list[Item]:
        return [item for item in self._items.get(user.pk, ()) if item.verdict.by_email]

    def settle(self, users: list[User]) -> None:
        """What has waited is not considered again for these people."""
        members = [member for user in users for member in self.members[user]]
        for member in members:
            member.emailed_seq = self._waited[member.chat_id]
        ChatMember.objects.bulk_update(members, ["emailed_seq"])

    def _unread(self, user: User) -> dict[ChatMember, list[int]]:
        """What their inbox shows, so that a channel's small talk is not read at all."""
        members = {member.chat_id: member for member in self.members[user]}
        is_personal = {id_: one.chat.kind != Chat.Kind.CHANNEL for id_, one in members.items()}
        seqs: dict[ChatMember, list[int]] = {member: [] for member in members.values()}
        for one in reversed(waiting(user.pk, is_personal, MOST_IN_A_CHAT)):
            if members[one.chat_id].emailed_seq < one.seq <= self._waited[one.chat_id]:
                seqs[members[one.chat_id]].append(one.seq)
        return seqs


def _subscribed() -> QuerySet[ChatMember]:
    members = ChatMember.objects.filter(user__in=mail.notice_readers(), user__is_bot=False)
    return members.exclude(user__settings__email_notices=False)
