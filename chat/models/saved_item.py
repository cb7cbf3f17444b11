from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.models.chat import ChatMember


class SavedItem(models.Model):
    """A message saved for later. It goes with the membership."""

    member = models.ForeignKey(ChatMember, models.CASCADE, related_name="saved_items")
    seq = models.PositiveBigIntegerField()

    class Meta:
        verbose_name = _("message saved for later")
        verbose_name_plural = _("messages saved for later")
        constraints = (models.UniqueConstraint(fields=["member", "seq"], name="saved_once"),)

    def __str__(self) -> str:
        return f"{self.member} · {self.seq}"
