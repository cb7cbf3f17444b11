import secrets

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from chat.models.chat import Chat
from chat.models.user import User


def new_secret() -> str:
    return secrets.token_hex(16)


class Invitation(models.Model):
    """Lets somebody sign up. It is deleted with its last use."""

    secret = models.CharField(max_length=32, unique=True, default=new_secret, editable=False)
    created_by = models.ForeignKey(User, models.CASCADE, related_name="+")
    email = models.EmailField(_("email address"), blank=True)
    reusable = models.BooleanField(_("many people may use it"), default=False)
    expires_at = models.DateTimeField(_("expires"))
    is_guest = models.BooleanField(_("guest"), default=False)
    guest_until = models.DateTimeField(_("guest until"), null=True, blank=True)
    # Where a guest is put.
    channels = models.ManyToManyField(Chat, blank=True, related_name="+")

    class Meta:
        verbose_name = _("invitation")
        verbose_name_plural = _("invitations")

    def __str__(self) -> str:
        return self.email or f"{self._meta.verbose_name} {self.pk}"

    def get_absolute_url(self) -> str:
        return f"{reverse('signup')}?invitation={self.secret}"
