"""Gathers what the rule needs to know, for many people at once, and asks it."""

import logging
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from django.db.models import QuerySet
from redis import ResponseError

from attention import choices, rule
from attention.rule import Reader, Room, Verdict
from chat.history import read
from chat.history.consistency import UNREADABLE
from chat.history.read import Entry, Place
from chat.history.readers import Readers
from chat.history.rule import rule_states
from chat.identity.availability import Availability
from chat.models import Block, Chat, ChatMember, User, UserSettings
from chat.storage.clock import from_ms
from retention import grace

logger = logging.getLogger(__name__)

MOST_IN_A_CHAT = 100
ALWAYS = Availability.of(UserSettings())


class Item(NamedTuple):
    """A message that a person is to be told of."""

    user: User
    chat: Chat
    entry: Entry
    verdict: Verdict

    @property
    def place(self) -> Place:
        return Place(self.chat.pk, self.entry.seq)


def availability_of(user: User) -> Availability:
    return Availability.of(user.settings) if hasattr(user, "settings") else ALWAYS


class Gatherer:
    """As things stand at one moment. It reads each message once."""

    def __init__(self, now: int) -> None:
        self.now = now
        self._entries: dict[int, dict[int, Entry | None]] = defaultdict(dict)

    def members(self, among: QuerySet[ChatMember]) -> list[ChatMember]:
        """Those who can be told anything, with all that they have chosen. One query."""
        people = among.filter(user__is_active=True, user__is_bot=False)
        current = people.exclude(user__guest_until__lte=from_ms(self.now))
        return list(
            current.select_related("chat", "chosen_level", "user__settings", "user__attention")
        )

    def entries(self, chat_id: int, seqs: Sequence[int]) -> list[Entry]:
        """Those that are still there. A damaged chat has none, and holds up no other."""
        known = self._entries[chat_id]
        if unknown := [seq for seq in seqs if seq not in known]:
            known |= dict.fromkeys(unknown)
            try:
                known |= read.pick(chat_id, unknown)
            except (ResponseError, *UNREADABLE) as error:
                logger.error("Chat %d cannot be read, so it notifies nobody: %r", chat_id, error)
        return [entry for seq in seqs if (entry := known[seq])]

    def items(
        self,
        members: Sequence[ChatMember],
        seqs_for: Callable[[ChatMember], Sequence[int]],
        *,
        only_news: bool = True,
        most: int = MOST_IN_A_CHAT,
    ) -> dict[int, list[Item]]:
        """By user, oldest first: of each member's rising seqs, the newest that count. One query."""
        wanted: dict[Chat, dict[ChatMember, Sequence[int]]] = defaultdict(dict)
        for member in members:
            if seqs := seqs_for(member):
                wanted[member.chat][member] = seqs
        blocks = _blocks({member.user_id for own in wanted.values() for member in own})
        found: dict[int, list[Item]] = defaultdict(list)
        for chat, own in wanted.items():
            for items in self._in_chat(chat, own, blocks, only_news=only_news):
                for item in islice(items, most):
                    found[item.user.pk].append(item)
        return {user_id: sorted(items, key=_age) for user_id, items in found.items()}

    def at_places(self, places: Mapping[int, Iterable[Place]]) -> dict[int, list[Item]]:
        """For what has waited, by user: what still counts, however long that took."""
        seqs: dict[tuple[int, int], set[int]] = defaultdict(set)
        for user_id, own in places.items():
            for chat_id, seq in own:
                seqs[user_id, chat_id].add(seq)
        among = ChatMember.objects.filter(user__in=places, chat__in={chat for _, chat in seqs})
        return self.items(
            self.members(among), lambda one: sorted(seqs[one.user_id, one.chat_id]), only_news=False
        )

    def _in_chat(
        self,
        chat: Chat,
        wanted: Mapping[ChatMember, Sequence[int]],
        blocks: Mapping[int, frozenset[int]],
        *,
        only_news: bool,
    ) -> Iterator[Iterator[Item]]:
        """For each member, the newest first."""
        if not (entries := self.entries(chat.pk, sorted(set().union(*wanted.values())))):
            return
        readers = Readers(chat.pk, [member.user_id for member in wanted], entries[0].seq)
        room = Room(chat.kind, _disappears(chat.pk))

        def items_of(member: ChatMember) -> Iterator[Item]:
            reader = _reader(member, blocks.get(member.user_id, frozenset()))
            for entry in reversed(self.entries(chat.pk, wanted[member])):
                record, standing = entry.record, readers.standing(reader.id, entry)
                verdict = rule.decide(reader, room, record, standing, self.now)
                if verdict and (
                    not only_news or rule.is_news(reader.availability, record.sent_at, self.now)
                ):
                    yield Item(member.user, chat, entry, verdict)

        yield from map(items_of, wanted)


def _reader(member: ChatMember, blocked: frozenset[int]) -> Reader:
    user, level = member.user, choices.level_of(member)
    reader = Reader(user.pk, level, availability_of(user), blocked=blocked)
    if chosen := getattr(user, "attention", None):
        return reader._replace(keywords=tuple(chosen.keywords), wants_text=chosen.show_text)
    return reader


def _blocks(user_ids: set[int]) -> dict[int, frozenset[int]]:
    found: dict[int, frozenset[int]] = defaultdict(frozenset)
    rows = Block.objects.filter(blocker__in=user_ids).values_list("blocker", "blocked")
    for blocker, blocked in rows:
        found[blocker] |= {blocked}
    return found


def _disappears(chat_id: int) -> bool:
    """Also under an age that a floor or a grace period keeps from hiding anything yet."""
    state = rule_states([chat_id])[chat_id]
    if isinstance(state, Exception) or state.max_age:
        return True
    rules = state.stored_rule and grace.decode(state.stored_rule)
    return bool(rules and rules.latest.bounds.age)


def _age(item: Item) -> tuple[int, int]:
    return item.entry.record.time, item.entry.seq
