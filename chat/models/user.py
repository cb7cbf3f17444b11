from typing import Any, Self
from zoneinfo import ZoneInfo

from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.models.validators import time_zones, validate_time_zone, validate_username

# A thousand years in seconds: still exact as milliseconds in Lua's and JavaScript's numbers.
MAX_HISTORY_VALUE = 1000 * 366 * 86400
# Settings that only their owner changes, through actions that check them.
AVAILABILITY_FIELDS = (
    *("work_days", "work_start", "work_end", "days_off", "allow_urgent"),
    *("status_text", "status_emoji", "status_until", "status_quiet"),
)


class User(AbstractUser):
    username = models.CharField(
        _("username"),
        max_length=64,
        unique=True,
        validators=[validate_username],
        error_messages={"unique": _("This username is taken.")},
    )
    display_name = models.CharField(_("display name"), max_length=80, blank=True)
    avatar = models.FileField(_("avatar"), upload_to="avatars", blank=True)
    is_bot = models.BooleanField(_("bot"), default=False)
    bot_owner = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="bots"
    )
    # A bot that was deactivated only because its owner was.
    stopped_with_owner = models.BooleanField(default=False, editable=False)
    is_guest = models.BooleanField(
        _("guest"), default=False, help_text=_("Sees only their own chats, and the people there.")
    )
    guest_until = models.DateTimeField(_("guest until"), null=True, blank=True, db_index=True)
    # The row outlives the account, because records in history hold its id.
    is_erased = models.BooleanField(_("erased"), default=False)

    # The address that its owner has shown to be theirs, or that an administrator vouches for.
    # It counts only while it is still `email`, so no way of changing that can carry it over.
    verified_email = models.EmailField(blank=True, editable=False, db_index=True)
    # One that its holder has typed, and whose link they have not opened yet.
    awaited_email = models.EmailField(blank=True, editable=False)

    # Each save finds out whether it deactivates the user, or activates them again.
    activity_changed = False
    # Likewise, whether it makes a guest of a member, or a member of a guest.
    guest_changed = False

    class Meta:
        verbose_name = _("user")
        verbose_name_plural = _("users")
        constraints = (
            models.CheckConstraint(
                condition=models.Q(is_guest=False) | models.Q(is_staff=False, is_bot=False),
                name="guest_is_an_ordinary_person",
                violation_error_message=_("An administrator or a bot cannot be a guest."),
            ),
            models.CheckConstraint(
                condition=models.Q(is_guest=True) | models.Q(guest_until=None),
                name="only_a_guest_ends",
                violation_error_message=_("Only a guest has an end date."),
            ),
        )

    @property
    def has_ended(self) -> bool:
        """True from a guest's end date on, even before the account has been deactivated."""
        return self.guest_until is not None and self.guest_until <= timezone.now()

    @property
    def name(self) -> str:
        return str(_("Deleted account")) if self.is_erased else self.display_name or self.username

    @property
    def email_verified(self) -> bool:
        return bool(self.email) and self.email.lower() == self.verified_email.lower()

    @property
    def gets_notices(self) -> bool:
        """They name chats and people, which a mistyped address would show to a stranger."""
        return self.email_verified or self.email not in {"", self.awaited_email}

    @classmethod
    def with_verified_email(cls, address: str) -> list[Self]:
        """People, the oldest first. Compared again here, because MySQL takes "é" for "e"."""
        found = cls.objects.filter(verified_email=address, is_bot=False).order_by("pk")
        return [one for one in found if one.email_verified and one.email.lower() == address.lower()]


class UserSettings(models.Model):
    class HistoryType(models.TextChoices):
        COUNT = "count", _("By count")
        AGE = "age", _("By age")

    class Theme(models.TextChoices):
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="settings")
    time_zone = models.CharField(
        _("time zone"), max_length=64, blank=True, validators=[validate_time_zone]
    )
    language = models.CharField(_("language"), max_length=8, blank=True, choices=settings.LANGUAGES)
    # What "as in the browser" last came to. Emails are written in it.
    browser_language = models.CharField(max_length=8, blank=True, editable=False)
    theme = models.CharField(_("theme"), max_length=8, blank=True, choices=Theme)
    email_notices = models.BooleanField(_("email me what I miss"), default=True)
    history_type = models.CharField(
        _("storage type"), max_length=8, blank=True, choices=HistoryType
    )
    history_value = models.PositiveBigIntegerField(
        _("storage value"),
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_HISTORY_VALUE)],
        help_text=_("Messages for a count, seconds for an age."),
    )
    # Monday is 1. With no days, no hours are set.
    work_days = models.JSONField(default=list, blank=True)
    work_start = models.TimeField(null=True, blank=True)
    work_end = models.TimeField(null=True, blank=True)
    # Pairs of ISO dates: the first and the last day of each stretch.
    days_off = models.JSONField(default=list, blank=True)
    status_text = models.CharField(max_length=100, blank=True)
    status_emoji = models.CharField(max_length=32, blank=True)
    status_until = models.DateTimeField(null=True, blank=True)
    status_quiet = models.BooleanField(default=False)
    allow_urgent = models.BooleanField(default=True)

    # Each save finds out; a row that is deleted counts as changed.
    history_changed = availability_changed = True
    # Set for a save that the user asked for themselves.
    own_choice = False

    class Meta:
        verbose_name = _("user settings")
        verbose_name_plural = _("user settings")

    def __str__(self) -> str:
        return str(self.user)

    @classmethod
    def from_db(cls, *args: Any, **kwargs: Any) -> Self:
        """A stored zone that this machine does not know counts as none."""
        stored = super().from_db(*args, **kwargs)
        if "time_zone" not in stored.get_deferred_fields() and stored.time_zone not in time_zones():
            stored.time_zone = ""
        return stored

    def clean(self) -> None:
        if bool(self.history_type) != (self.history_value is not None):
            raise ValidationError(_("Give both a storage type and a value, or neither."))

    @classmethod
    def of(cls, user_id: int) -> Self:
        """The stored row, or an unsaved one with the defaults."""
        return cls.objects.filter(user_id=user_id).first() or cls(user_id=user_id)

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone or "UTC")


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks")
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block"),)

    def __str__(self) -> str:
        return f"{self.blocker} → {self.blocked}"


class ApiToken(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(_("name"), max_length=80)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    expires_at = models.DateTimeField(_("expires"), null=True, blank=True)
    read_only = models.BooleanField(_("may only read"), default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("API token")
        verbose_name_plural = _("API tokens")

    def __str__(self) -> str:
        return self.name
