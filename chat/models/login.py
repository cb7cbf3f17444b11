"""What people log in with, besides a password."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.models.encrypted import EncryptedField
from chat.models.user import User


class SsoIdentity(models.Model):
    """Ties an account to a person at the provider."""

    user = models.OneToOneField(User, models.CASCADE, related_name="sso_identity")
    issuer = models.CharField(_("issuer"), max_length=255)
    subject = models.CharField(_("subject"), max_length=255)
    # Of both, because MySQL would compare them without regard to letter case or accents.
    digest = models.CharField(max_length=64, unique=True, editable=False)
    refresh_token = EncryptedField(_("refresh token"), blank=True, editable=False)
    # Empty once the provider has turned the person down.
    confirmed_at = models.DateTimeField(_("last confirmed by the provider"), null=True)

    class Meta:
        verbose_name = _("single sign-on link")
        verbose_name_plural = _("single sign-on links")

    def __str__(self) -> str:
        return str(self.user)


class SecondFactor(models.Model):
    class Kind(models.TextChoices):
        APP = "app", _("Authenticator app")
        PASSKEY = "passkey", _("Passkey")

    user = models.ForeignKey(User, models.CASCADE, related_name="factors")
    kind = models.CharField(_("kind"), max_length=8, choices=Kind)
    name = models.CharField(_("name"), max_length=80, blank=True)
    # An app's shared key.
    secret = EncryptedField(_("secret"), blank=True, editable=False)
    # A passkey's, in base64url. An id may be too long for an index, so it is found by its digest.
    credential_id = models.TextField(blank=True, editable=False)
    public_key = models.TextField(blank=True, editable=False)
    digest = models.CharField(max_length=64, unique=True, null=True)  # noqa: DJ001 (apps have none)
    # The last time step that was used, or the passkey's count of signatures.
    counter = models.PositiveBigIntegerField(default=0, editable=False)
    created_at = models.DateTimeField(_("added"), auto_now_add=True)
    used_at = models.DateTimeField(_("last used"), null=True)

    class Meta:
        verbose_name = _("second factor")
        verbose_name_plural = _("second factors")

    def __str__(self) -> str:
        return self.name or self.get_kind_display()


class RecoveryCode(models.Model):
    """It is deleted with its use."""

    user = models.ForeignKey(User, models.CASCADE, related_name="recovery_codes")
    digest = models.CharField(max_length=64, unique=True, editable=False)

    class Meta:
        verbose_name = _("recovery code")
        verbose_name_plural = _("recovery codes")

    def __str__(self) -> str:
        return str(self.user)


class LoginPolicy(models.Model):
    """The site's one row, once an administrator has chosen."""

    class Who(models.TextChoices):
        NOBODY = "nobody", _("Nobody")
        ADMINISTRATORS = "administrators", _("Administrators")
        EVERYONE = "everyone", _("Everyone")

    second_factor = models.CharField(
        _("who must have a second factor"), max_length=16, choices=Who, default=Who.NOBODY
    )

    class Meta:
        verbose_name = _("login policy")
        verbose_name_plural = _("login policy")

    def __str__(self) -> str:
        return self.get_second_factor_display()
