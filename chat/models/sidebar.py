from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.models.chat import ChatMember
from chat.models.user import User


class SidebarSection(models.Model):
    """Somebody who has never changed their sidebar has no rows, and the built-in sections."""

    class Kind(models.TextChoices):
        FAVOURITES = "favourites", _("Favourites")
        CHANNELS = "channels", _("Channels")
        PEOPLE = "people", _("Direct messages")
        OWN = "own", _("A section of one's own")

    user = models.ForeignKey(User, models.CASCADE, related_name="sidebar_sections")
    kind = models.CharField(_("kind"), max_length=16, choices=Kind, default=Kind.OWN)
    name = models.CharField(_("name"), max_length=60, blank=True)
    position = models.PositiveIntegerField(default=0, editable=False)
    collapsed = models.BooleanField(_("collapsed"), default=False)

    class Meta:
        verbose_name = _("sidebar section")
        verbose_name_plural = _("sidebar sections")

    def __str__(self) -> str:
        return self.name or str(self.Kind(self.kind).label)

    @property
    def key(self) -> str:
        """Its id in the API. A built-in section has the same one before and after it has a row."""
        return str(self.pk) if self.kind == self.Kind.OWN else self.kind


class SidebarPlace(models.Model):
    """A chat that its member has put into a section. It ends with the membership."""

    member = models.OneToOneField(
        ChatMember, models.CASCADE, primary_key=True, related_name="sidebar_place"
    )
    section = models.ForeignKey(SidebarSection, models.CASCADE, related_name="places")
    position = models.PositiveIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("chat in a sidebar section")
        verbose_name_plural = _("chats in sidebar sections")

    def __str__(self) -> str:
        return f"{self.member} · {self.section}"
