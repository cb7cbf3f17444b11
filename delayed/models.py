from typing import Self

from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.storage.clock import from_ms
from delayed.store.receipts import Receipt


class ArchivedMessage(models.Model):
    """That a delayed message went out, or failed to. Its text is in history alone."""

    class Outcome(models.TextChoices):
        SENT = "sent", _("Sent")
        SENT_BY_HAND = "sent_by_hand", _("Sent by hand")
        FAILED = "failed", _("Failed")

    entry_id = models.CharField(_("entry"), max_length=48)
    # Tells the occurrences of a series apart.
    version = models.PositiveIntegerField(_("version"))
    # No foreign keys: a chat can be deleted while its receipts are still in Redis.
    chat_id = models.PositiveBigIntegerField(_("chat"))
    author_id = models.PositiveBigIntegerField(_("author"))
    due_at = models.DateTimeField(_("due"))
    finished_at = models.DateTimeField(_("finished"), db_index=True)
    outcome = models.CharField(_("outcome"), max_length=16, choices=Outcome)
    seq = models.PositiveBigIntegerField(_("message number"), null=True)

    class Meta:
        verbose_name = _("delayed message")
        verbose_name_plural = _("delayed messages")
        constraints = (
            models.UniqueConstraint(fields=["entry_id", "version"], name="archived_once"),
        )
        indexes = (models.Index(fields=["author_id", "finished_at"], name="archive_by_author"),)

    def __str__(self) -> str:
        return self.entry_id

    @classmethod
    def of(cls, receipt: Receipt) -> Self:
        return cls(
            entry_id=receipt.entry_id,
            version=receipt.version,
            chat_id=receipt.chat_id,
            author_id=receipt.author_id,
            due_at=from_ms(receipt.due_ms),
            finished_at=from_ms(receipt.finished_ms),
            outcome=receipt.outcome,
            seq=receipt.seq,
        )
