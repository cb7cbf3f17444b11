from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.models import Chat
from chat.models.encrypted import EncryptedField
from vk_pipeline.desk import models as desk_models  # noqa: F401 (Django looks for them here)
from vk_pipeline.payloads import MAX_ID


class Community(models.Model):
    """A VK community (a "group") and the channel that its messages go to."""

    class Source(models.TextChoices):
        LONG_POLL = "long_poll", _("Long Poll (needs no public address)")
        CALLBACK = "callback", _("Callback API")
        OUTSIDE = "outside", _("Another program publishes the ids")

    group_id = models.PositiveBigIntegerField(
        _("community id"),
        unique=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_ID)],
    )
    chat = models.OneToOneField(
        Chat,
        models.CASCADE,
        related_name="vk_community",
        limit_choices_to={"kind": Chat.Kind.CHANNEL},
        verbose_name=_("channel"),
        help_text=_("Everyone who can write there can reply in the community's name."),
    )
    token = EncryptedField(_("access token"), max_length=1000)
    source = models.CharField(
        _("messages arrive by"), max_length=16, choices=Source, default=Source.LONG_POLL
    )
    confirmation = models.CharField(_("confirmation string"), max_length=100, blank=True)
    secret = EncryptedField(_("secret key"), max_length=100, blank=True)
    paused = models.BooleanField(
        _("paused"), default=False, help_text=_("New messages wait until it is resumed.")
    )
    # Served by `vk_demo` alone, so that a made-up token never travels to VK.
    is_demo = models.BooleanField(default=False, editable=False)
    updated_at = models.DateTimeField(auto_now=True)

    # Set while it is saved: whether its channel or its number changes.
    relinked = False

    class Meta:
        verbose_name = _("VK community")
        verbose_name_plural = _("VK communities")

    def __str__(self) -> str:
        return f"club{self.group_id}"
