"""A small shop's customers, for somebody who tries the desk."""

from collections.abc import Iterator
from itertools import count, cycle
from typing import NamedTuple

from chat.identity.actor import Actor
from chat.models import User
from chat.rooms import membership
from vk_pipeline.demo.scene import QUESTIONS, VISITORS, Stage
from vk_pipeline.desk import saved_answers
from vk_pipeline.desk.models import Conversation, State

MOST_WAITING = 8
STEPS_BETWEEN_VISITS = 6


class Visit(NamedTuple):
    peer_id: int
    name: str
    text: str
    attachment: str = ""


RETURNING = Visit(VISITORS + 1, "Olga Smirnova", "Do you have the blue teapot in stock?")
OPENING = (
    RETURNING._replace(text="Hello again! The teapot came with a cracked lid.", attachment="photo"),
    Visit(VISITORS + 2, "Иван Петров", "Здравствуйте! Где мой заказ № 1042?"),
    Visit(VISITORS + 3, "Иван Петров", "Можно оплатить по счёту? Вот реквизиты.", "doc"),
    Visit(VISITORS + 4, "Tom Baker", "Is this one dishwasher-safe?", "market"),
    Visit(VISITORS + 4, "Tom Baker", "And are you open on Sunday?"),
)
NAMES = ("Мария Орлова", "Sam Carter", "Дмитрий Волков", "Nina Park")
SAVED_ANSWERS = {
    "Opening hours": "Hello, {name}! We are open every day from 10:00 to 19:00.",
    "Returns": "Sorry about that, {name}. Send it back within 14 days, and we will replace it.",
    "Где заказ": "Здравствуйте, {name}! Заказ уже в пути и придёт завтра.",
}


class Shop:
    def __init__(self, stage: Stage, clerk: User, *, welcomes_administrators: bool) -> None:
        self.stage, self.clerk = stage, clerk
        self._welcomes_administrators = welcomes_administrators
        self._newcomers = _newcomers()
        self._steps = count(1)
        self._answers_seen = len(stage.vk.sent)
        # Who has not thanked yet, by peer id.
        self._names: dict[int, str] = {}

    def first_visit(self) -> None:
        self._receive(RETURNING)

    def open(self) -> int:
        """Returns how many messages are on their way."""
        for title, text in SAVED_ANSWERS.items():
            saved_answers.add(Actor.of(self.clerk), self.stage.chat_id, title, text)
        for visit in OPENING:
            self._receive(visit)
        return len(OPENING)

    def step(self) -> None:
        self._thank_for_answers()
        waiting = Conversation.objects.filter(
            desk__community__chat=self.stage.chat_id, state=State.WAITING
        )
        if not next(self._steps) % STEPS_BETWEEN_VISITS and waiting.count() < MOST_WAITING:
            self._receive(next(self._newcomers))
        if self._welcomes_administrators:
            self._let_administrators_in()

    def _thank_for_answers(self) -> None:
        answers = self.stage.vk.sent[self._answers_seen :]
        self._answers_seen += len(answers)
        for peer_id in {int(answer["peer_id"]) for answer in answers} & self._names.keys():
            name = self._names.pop(peer_id)
            self.stage.vk.receive("Thank you!" if name.isascii() else "Спасибо!", peer_id, name)

    def _let_administrators_in(self) -> None:
        """On a new install, the first account is made while the demo is running."""
        administrators = User.objects.filter(is_staff=True, is_active=True)
        outside = administrators.exclude(memberships__chat=self.stage.chat_id)
        if user_ids := list(outside.values_list("pk", flat=True)):
            membership.enrol(self.stage.chat_id, user_ids)

    def _receive(self, visit: Visit) -> None:
        vk = self.stage.vk
        attachments = [vk.attachment(visit.attachment)] if visit.attachment else []
        vk.receive(visit.text, visit.peer_id, visit.name, attachments=attachments)
        self._names[visit.peer_id] = visit.name


def _newcomers() -> Iterator[Visit]:
    return map(Visit, count(VISITORS + 100), cycle(reversed(NAMES)), cycle(QUESTIONS))
