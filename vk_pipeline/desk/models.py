"""What the desk knows beside its channel. Names and words are in history alone.

Times are in milliseconds, like those of the records that they come from.
"""

from datetime import time
from zoneinfo import ZoneInfo

from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.identity.hours import Hours
from chat.models import ChatMember

# VK numbers its group conversations from here.
FIRST_GROUP_PEER = 2_000_000_000


class Desk(models.Model):
    """A community without one has a plain feed."""

    community = models.OneToOneField(
        "vk_pipeline.Community", models.CASCADE, primary_key=True, related_name="desk"
    )
    # The conversations reflect the channel up to this seq.
    read_to = models.PositiveBigIntegerField(default=0, editable=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    # {"days": [1, 2], "start": "09:00", "end": "18:00"}, or null for around the clock.
    week = models.JSONField(null=True, blank=True)
    # Of working time. With null nobody is reminded.
    deadline_minutes = models.PositiveIntegerField(null=True, blank=True, default=60)
    automatic_answer = models.TextField(blank=True)
    channel_reminded_at = models.BigIntegerField(default=0, editable=False)

    def __str__(self) -> str:
        return str(self.community)

    @property
    def chat_id(self) -> int:
        return self.community.chat_id

    @property
    def hours(self) -> Hours:
        zone = ZoneInfo(self.time_zone)
        if not self.week:
            return Hours(zone)
        start, end = (time.fromisoformat(self.week[edge]) for edge in ("start", "end"))
        return Hours(zone, frozenset(self.week["days"]), start, end)

    def due_at(self, conversation: "Conversation") -> int | None:
        if not self.deadline_minutes or conversation.state != State.WAITING:
            return None
        return self.hours.after_working(conversation.queued_at, self.deadline_minutes * 60_000)


class State(models.TextChoices):
    WAITING = "waiting"
    ANSWERED = "answered"
    CLOSED = "closed"


class Conversation(models.Model):
    desk = models.ForeignKey(Desk, models.CASCADE, related_name="conversations", db_index=False)
    peer_id = models.BigIntegerField()
    thread = models.PositiveBigIntegerField()
    state = models.CharField(max_length=8, choices=State, default=State.ANSWERED)
    assignee = models.ForeignKey(
        ChatMember, models.SET_NULL, null=True, blank=True, related_name="vk_conversations"
    )
    # The customer's latest message. It has their name, and the conversation is pruned with it.
    customer_seq = models.PositiveBigIntegerField()
    customer_at = models.BigIntegerField(default=0)
    # The latest message of either side.
    last_seq = models.PositiveBigIntegerField()
    # When the first unanswered message was written, and when it reached the queue.
    waiting_since = models.BigIntegerField(default=0)
    queued_at = models.BigIntegerField(default=0)
    reminded = models.BooleanField(default=False)
    # Of any answer, an automatic one too.
    answered_at = models.BigIntegerField(default=0)
    # Whoever answers in VK's own interface sees all that was written before.
    answered_on_vk_at = models.BigIntegerField(default=0)

    class Meta:
        verbose_name = _("VK conversation")
        verbose_name_plural = _("VK conversations")
        constraints = (models.UniqueConstraint(fields=["desk", "peer_id"], name="vk_one_per_peer"),)
        indexes = (
            models.Index(fields=["desk", "state", "waiting_since"]),
            models.Index(fields=["desk", "state", "last_seq"]),
            models.Index(fields=["assignee", "state", "last_seq"]),
            models.Index(fields=["desk", "thread"]),
            models.Index(fields=["desk", "customer_seq"]),
        )

    def __str__(self) -> str:
        return f"club{-self.peer_id}" if self.peer_id < 0 else f"id{self.peer_id}"

    @property
    def is_group(self) -> bool:
        return self.peer_id > FIRST_GROUP_PEER

    def start_waiting(self, since: int, queued_at: int) -> None:
        if self.state == State.WAITING:
            self.waiting_since = min(self.waiting_since, since)
            self.queued_at = min(self.queued_at, queued_at)
        else:
            self.state, self.reminded = State.WAITING, False
            self.waiting_since, self.queued_at = since, queued_at


class Answer(models.Model):
    """One that a person gave, and that has reached VK or still may."""

    desk = models.ForeignKey(Desk, models.CASCADE, related_name="answers", db_index=False)
    conversation = models.ForeignKey(Conversation, models.CASCADE, related_name="answers")
    seq = models.PositiveBigIntegerField()
    given_at = models.BigIntegerField()
    # Null if the customer was not waiting.
    waited_since = models.BigIntegerField(null=True)
    pending = models.BooleanField()

    class Meta:
        indexes = (
            models.Index(fields=["desk", "pending"]),
            models.Index(fields=["desk", "given_at"]),
        )

    def __str__(self) -> str:
        return f"{self.conversation}:{self.seq}"


class Picture(models.Model):
    conversation = models.OneToOneField(Conversation, models.CASCADE, primary_key=True)
    webp = models.BinaryField()
    fetched_at = models.BigIntegerField()

    def __str__(self) -> str:
        return str(self.conversation)


class SavedAnswer(models.Model):
    desk = models.ForeignKey(Desk, models.CASCADE, related_name="saved_answers")
    title = models.CharField(_("title"), max_length=80)
    text = models.TextField(_("text"))

    class Meta:
        verbose_name = _("saved answer")
        verbose_name_plural = _("saved answers")
        ordering = ("title", "pk")

    def __str__(self) -> str:
        return self.title
