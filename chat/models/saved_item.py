from django.db import models

from chat.models.chat import ChatMember


class SavedItem(models.Model):
    """A message saved for later. It goes with the membership."""

    member = models.ForeignKey(ChatMember, models.CASCADE, related_name="saved_items")
    seq = models.PositiveBigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["member", "seq"], name="saved_once"),)

    def __str__(self) -> str:
        return f"{self.member} · {self.seq}"
