from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.models import ApiToken, ChatMember, User
from chat.models.encrypted import EncryptedField

LONGEST_ENDPOINT = 2000


class Preferences(models.Model):
    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="attention")
    keywords = models.JSONField(_("keywords"), default=list, blank=True)
    show_text = models.BooleanField(_("notifications show the text"), default=True)

    class Meta:
        verbose_name = _("notification settings")
        verbose_name_plural = _("notification settings")

    def __str__(self) -> str:
        return str(self.user)


class ChatLevel(models.Model):
    """Muting is the membership's own, so that unmuting brings this back."""

    member = models.OneToOneField(
        ChatMember, models.CASCADE, primary_key=True, related_name="chosen_level"
    )
    everything = models.BooleanField(_("every message notifies"))

    class Meta:
        verbose_name = _("notification level")
        verbose_name_plural = _("notification levels")

    def __str__(self) -> str:
        return str(self.member)


class Subscription(models.Model):
    """It lasts as long as the login or the token that made it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="push_subscriptions")
    token = models.ForeignKey(ApiToken, models.CASCADE, null=True, related_name="+")
    # SHA-256 of the session's key. Empty with a token.
    login = models.CharField(max_length=64, blank=True, editable=False)
    device = models.CharField(_("device"), max_length=80, blank=True)
    endpoint = models.CharField(max_length=LONGEST_ENDPOINT, editable=False)
    # The browser's keys, in base64url.
    p256dh = models.CharField(max_length=88, editable=False)
    auth = models.CharField(max_length=24, editable=False)
    created_at = models.DateTimeField(auto_now_add=True)
    # How the last push failed: an HTTP status, or 0 without an answer.
    failed_with = models.PositiveSmallIntegerField(_("last failure"), null=True)
    # As the service's Retry-After asked, in milliseconds since 1970.
    paused_until = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("push subscription")
        verbose_name_plural = _("push subscriptions")

    def __str__(self) -> str:
        return f"{self.user} · {self.device}"


class PushKey(models.Model):
    """The site's one VAPID key. Browsers bind their subscriptions to it."""

    private_key = EncryptedField(_("private key"), editable=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("push key")
        verbose_name_plural = _("push keys")

    def __str__(self) -> str:
        return str(self._meta.verbose_name)
