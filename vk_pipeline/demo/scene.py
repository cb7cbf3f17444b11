"""Made-up communities with their channels, and the visitors who write to them."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import NamedTuple

from chat.history.span import span
from chat.identity.actor import Actor
from chat.models import Chat, User
from chat.rooms import membership
from vk_pipeline import pauses, state
from vk_pipeline.demo.community import StandInCommunity
from vk_pipeline.demo.stand_in import StandIn
from vk_pipeline.desk import actions, answering
from vk_pipeline.desk.models import Conversation
from vk_pipeline.models import Community

# Far above any id that VK has given out.
FIRST_GROUP_ID = 9_000_000_001
VISITORS = 40
QUESTIONS = (
    "Hello! Are you open on Sunday?",
    "Здравствуйте! Где мой заказ?",
    "Can I still change the delivery address?",
    "Есть ли скидка для студентов?",
    "The parcel has arrived, thank you 👍",
    "Подскажите, как оформить возврат?",
)


class Stage(NamedTuple):
    vk: StandInCommunity
    chat_id: int

    def visit(self, chance: Random) -> None:
        visitor = chance.randint(1, VISITORS)
        self.vk.receive(chance.choice(QUESTIONS), visitor, f"Visitor {visitor}")

    def posted(self) -> int:
        return span(self.chat_id).last_seq

    def reply(self, user: User) -> None:
        text = "Thank you for writing. We are on it."
        answering.reply(Actor.of(user), self.chat_id, self.posted(), text)

    def close_all(self, user: User) -> None:
        conversations = Conversation.objects.filter(desk__community__chat=self.chat_id)
        for peer_id in conversations.values_list("peer_id", flat=True):
            actions.close(Actor.of(user), self.chat_id, peer_id, seen=None)


@contextmanager
def stages(stand_in: StandIn, count: int, members: Sequence[User]) -> Iterator[list[Stage]]:
    """Channels that got messages outlast the demo; their links to the stand-in do not."""
    links = Community.objects.filter(is_demo=True)
    links.delete()
    built = [_stage(stand_in, number, members) for number in range(count)]
    try:
        yield built
    finally:
        links.delete()
        Chat.objects.filter(pk__in=[each.chat_id for each in built if not each.posted()]).delete()


def _stage(stand_in: StandIn, number: int, members: Sequence[User]) -> Stage:
    # Ids go on from the clock, because those of a demo that was killed still count as posted.
    vk = stand_in.add_community(FIRST_GROUP_ID + number, last_id=time.time_ns() // 1000)
    state.write(vk.group_id, long_poll_ts="0")
    pauses.forget(vk.group_id)
    chat = Chat.objects.create(title=f"VK demo {number + 1}", private=True)
    membership.enrol(chat.pk, [user.pk for user in members], owner_id=members[0].pk)
    Community.objects.create(group_id=vk.group_id, chat=chat, token=vk.token, is_demo=True)
    return Stage(vk, chat.pk)
