"""What people have chosen, and what each prune did. The rule in force is in Redis."""

from typing import Any, Self

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from chat.models import Chat, ChatMember, User, UserSettings
from chat.models.user import MAX_HISTORY_VALUE
from chat.rooms.names import chat_names
from retention.rule import Limits, Site

DAY = 86_400
VALUE_RANGE = [MinValueValidator(1), MaxValueValidator(MAX_HISTORY_VALUE)]
DAYS_RANGE = [MinValueValidator(1), MaxValueValidator(MAX_HISTORY_VALUE // DAY)]


class SitePolicy(models.Model):
    """One row, which exists once an administrator has chosen how history is kept."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    automatic = models.BooleanField(
        _("prune every hour"),
        default=False,
        help_text=_(
            "Otherwise history is pruned only when somebody runs prune_history. You see what it "
            "would remove first; the chats are then told, and have a grace period."
        ),
    )
    # Empty while it is off, and if it was on before chats' rules began to record that.
    automatic_since = models.DateTimeField(null=True, editable=False)
    hold = models.BooleanField(
        _("hold the whole site"),
        default=False,
        help_text=_("Nothing is pruned, and no chat can be deleted."),
    )
    floor_count = models.PositiveBigIntegerField(
        _("always keep this many messages"), null=True, blank=True, validators=VALUE_RANGE
    )
    floor_days = models.PositiveIntegerField(
        _("always keep this many days"), null=True, blank=True, validators=DAYS_RANGE
    )
    ceiling_count = models.PositiveBigIntegerField(
        _("never keep more messages than"), null=True, blank=True, validators=VALUE_RANGE
    )
    ceiling_days = models.PositiveIntegerField(
        _("never keep more days than"), null=True, blank=True, validators=DAYS_RANGE
    )

    class Meta:
        verbose_name = _("site policy")
        verbose_name_plural = _("site policy")

    def __str__(self) -> str:
        return str(_("How history is kept"))

    def save(self, *args: Any, **kwargs: Any) -> None:
        if not self.automatic:
            self.automatic_since = None
        elif not SitePolicy.objects.filter(automatic=True).exists():
            self.automatic_since = timezone.now()
        super().save(*args, **kwargs)

    def clean(self) -> None:
        pairs = (self.floor_count, self.ceiling_count), (self.floor_days, self.ceiling_days)
        if any(floor and ceiling and floor > ceiling for floor, ceiling in pairs):
            raise ValidationError(_("A floor cannot be above the ceiling of the same type."))

    @classmethod
    def current(cls) -> Self:
        return cls.objects.first() or cls()

    @property
    def site(self) -> Site:
        limits = Limits(
            floor_count=self.floor_count,
            floor_age=self.floor_days and self.floor_days * DAY,
            ceiling_count=self.ceiling_count,
            ceiling_age=self.ceiling_days and self.ceiling_days * DAY,
        )
        return Site(settings.TIDECHAT_HISTORY_DEFAULT_COUNT, limits, self.hold, self.automatic)


class ChatPolicy(models.Model):
    """A chat's hold, and a channel's own rule."""

    class Hold(models.TextChoices):
        ADMIN = "admin_hold", _("By an administrator")
        OWNER = "owner_hold", _("By its owner")
        IMPORT = "import_hold", _("Since its import")
        RESTORE = "restore_hold", _("Since an archive was put back")

    chat = models.OneToOneField(Chat, models.CASCADE, primary_key=True, related_name="policy")
    hold = models.CharField(_("hold"), max_length=16, blank=True, choices=Hold)
    type = models.CharField(
        _("storage type"), max_length=8, blank=True, choices=UserSettings.HistoryType
    )
    value = models.PositiveBigIntegerField(
        _("storage value"),
        null=True,
        blank=True,
        validators=VALUE_RANGE,
        help_text=_("Messages for a count, seconds for an age."),
    )
    # In a direct chat, a step that takes both people waits here for the second.
    agreed_by = models.ForeignKey(
        User, models.SET_NULL, null=True, editable=False, related_name="+"
    )
    agreed_to = models.CharField(max_length=32, blank=True, editable=False)

    class Meta:
        verbose_name = _("chat policy")
        verbose_name_plural = _("chat policies")

    def __str__(self) -> str:
        return chat_names([self.chat_id])[self.chat_id]

    def clean(self) -> None:
        if bool(self.type) != (self.value is not None):
            raise ValidationError(_("Give both a storage type and a value, or neither."))
        if self.type and self.chat_id and self.chat.has_fixed_members:
            raise ValidationError(_("Only a channel or a group can have a rule of its own."))


class Override(models.Model):
    """A member's setting for one chat. It ends with the membership."""

    member = models.OneToOneField(
        ChatMember, models.CASCADE, primary_key=True, related_name="override"
    )
    type = models.CharField(_("storage type"), max_length=8, choices=UserSettings.HistoryType)
    value = models.PositiveBigIntegerField(
        _("storage value"),
        validators=VALUE_RANGE,
        help_text=_("Messages for a count, seconds for an age."),
    )

    # Set for a save or a deletion that the member asked for themselves.
    own_choice = False

    class Meta:
        verbose_name = _("member's override")
        verbose_name_plural = _("members' overrides")

    def __str__(self) -> str:
        return f"{self.member.user} · {chat_names([self.member.chat_id])[self.member.chat_id]}"


class PruneRun(models.Model):
    started_at = models.DateTimeField(_("started"), auto_now_add=True, db_index=True)
    # Empty while it runs, and for ever if it was killed.
    finished_at = models.DateTimeField(_("finished"), null=True)
    options = models.CharField(_("options"), max_length=100, blank=True)
    chats = models.PositiveIntegerField(_("chats looked at"), default=0)
    removed = models.PositiveBigIntegerField(_("messages removed"), default=0)
    failed = models.PositiveIntegerField(_("chats that failed"), default=0)

    class Meta:
        verbose_name = _("prune run")
        verbose_name_plural = _("prune runs")

    def __str__(self) -> str:
        return f"{self.started_at:%Y-%m-%d %H:%M:%S} UTC"


class PruneBatch(models.Model):
    """A run's chats, a row for each batch: a row for each chat would take longer than the prune."""

    run = models.ForeignKey(PruneRun, models.CASCADE, related_name="batches")
    # Of [chat id, removed, type, value, reason].
    pruned = models.JSONField()
    # Of [chat id, error].
    failures = models.JSONField()

    def __str__(self) -> str:
        return str(self.run)
