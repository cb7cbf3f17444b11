"""Test channels, each with new people of its own and months of history."""

import re
from itertools import count
from random import Random
from typing import NamedTuple

from django.db import transaction
from faker import Faker

from chat.demo.conversation import Line, converse
from chat.demo.phrases import CHANNELS
from chat.factories import ChatFactory, UserFactory
from chat.history.load import load
from chat.history.record import Body, Kind, Record
from chat.identity.actor import Actor
from chat.models import Chat, User, UserSettings
from chat.rooms.membership import enrol
from chat.storage.clock import from_ms, now_ms, to_ms
from chat.unread.actions import mark_read

DAY = 86_400
MEMBERS = (3, 8)
MESSAGES = (1001, 10_000)
HISTORY_DAYS = (120, 360)
# All below the shortest history, so that either kind of rule has something to remove.
COUNTS = (100, 200, 300, 500, 800)
AGES = (14 * DAY, 30 * DAY, 60 * DAY, 90 * DAY)
# The types that a channel's members draw from. One member who does not keep by age makes a
# channel go by count, so left to chance no channel would go by age.
MIXES = (("count", "age", ""), ("age",), ("count",))
REACTIONS = "👍🎉😄🙏👀"


class Channel(NamedTuple):
    chat: Chat
    members: list[User]
    messages: int


class Builder:
    def __init__(self, seed: int | None, password_hash: str) -> None:
        self.random = Random(seed)
        self.names = Faker("en_US")
        self.names.seed_instance(self.random.random())
        self.password_hash = password_hash
        self.titles = self.random.sample(sorted(CHANNELS), len(CHANNELS))

    def channel(self, number: int) -> Channel:
        title = self.titles[number % len(self.titles)]
        mix = MIXES[number % len(MIXES)]
        types = [*mix, *self.random.choices(mix, k=self.random.randint(*MEMBERS) - len(mix))]
        # People first: a rule that is there before the history has no grace period to wait out.
        with transaction.atomic():
            members = [self._user(history_type) for history_type in types]
            chat = ChatFactory.create(title=_free(title, Chat, "title"), topic=CHANNELS[title])
            enrol(chat.pk, [user.pk for user in members], owner_id=members[0].pk)

        by_name = {user.username: user for user in members}
        messages, days = self.random.randint(*MESSAGES), self.random.randint(*HISTORY_DAYS)
        lines = converse(self.random, list(by_name), messages, days, from_ms(now_ms()))
        load(chat.pk, [self._record(line, by_name) for line in lines])
        for user in members:
            mark_read(Actor(user.pk), chat.pk, messages - self.random.randint(0, 12))
        return Channel(chat, members, messages)

    def _user(self, history_type: str) -> User:
        first_name, last_name = self.names.first_name(), self.names.last_name()
        user = UserFactory.create(
            username=_free(first_name.lower(), User, "username"),
            display_name=f"{first_name} {last_name}",
            password=self.password_hash,
        )
        if history_type:
            value = self.random.choice(COUNTS if history_type == "count" else AGES)
            UserSettings.objects.create(user=user, history_type=history_type, history_value=value)
        return user

    def _record(self, line: Line, by_name: dict[str, User]) -> Record:
        mentioned = [by_name[name].pk for name in re.findall(r"@(\w+)", line.text)]
        body = Body(text=line.text, mentions=mentioned)
        if self.random.random() < 0.06:
            fans = self.random.sample(list(by_name.values()), self.random.randint(1, 3))
            body.reactions = {self.random.choice(REACTIONS): [user.pk for user in fans]}
        return Record(Kind.TEXT, to_ms(line.sent_at), by_name[line.author].pk, body)


def _free(name: str, model: type[Chat | User], field: str) -> str:
    """`name`, or else the first of name2, name3… that nobody has."""
    rows = model.objects.filter(**{f"{field}__istartswith": name})
    taken = {value.casefold() for value in rows.values_list(field, flat=True)}
    candidates = (f"{name}{number}" if number > 1 else name for number in count(1))
    return next(candidate for candidate in candidates if candidate not in taken)
