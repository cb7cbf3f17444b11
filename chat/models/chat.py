from django.db import models
from django.utils.translation import gettext_lazy as _

from chat.models.user import User


class Chat(models.Model):
    class Kind(models.TextChoices):
        DIRECT = "direct", _("Direct chat")
        CHANNEL = "channel", _("Channel")
        GROUP = "group", _("Group")
        SAVED = "saved", _("Saved messages")

    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.CHANNEL)
    title = models.CharField(_("title"), max_length=100, blank=True)
    topic = models.CharField(_("topic"), max_length=300, blank=True)
    private = models.BooleanField(_("private"), default=False)
    archived = models.BooleanField(_("archived"), default=False)
    is_default = models.BooleanField(_("new people join it"), default=False)
    # Lets MySQL see to it that two people have one direct chat, and one person one saved chat.
    pair = models.CharField(max_length=48, null=True, unique=True, editable=False)  # noqa: DJ001
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        verbose_name = _("chat")
        verbose_name_plural = _("chats")

    def __str__(self) -> str:
        return self.title or f"{self.get_kind_display()} {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/chats/{self.pk}"

    @staticmethod
    def pair_of(one_user_id: int, other_user_id: int) -> str:
        return ":".join(map(str, sorted((one_user_id, other_user_id))))

    @property
    def is_public(self) -> bool:
        return self.kind == self.Kind.CHANNEL and not self.private

    @property
    def has_fixed_members(self) -> bool:
        return self.kind in {self.Kind.DIRECT, self.Kind.SAVED}


class ChatMember(models.Model):
    class Role(models.TextChoices):
        OWNER = "owner", _("Owner")
        ADMIN = "admin", _("Admin")
        MEMBER = "member", _("Member")

    chat = models.ForeignKey(Chat, models.CASCADE, related_name="members")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.CharField(_("role"), max_length=8, choices=Role, default=Role.MEMBER)
    muted = models.BooleanField(_("muted"), default=False)
    joined_at = models.DateTimeField(auto_now_add=True)
    # Messages up to this one have been considered for an email.
    emailed_seq = models.PositiveBigIntegerField(default=0, editable=False)

    class Meta:
        verbose_name = _("chat member")
        verbose_name_plural = _("chat members")
        constraints = (models.UniqueConstraint(fields=["chat", "user"], name="one_membership"),)

    def __str__(self) -> str:
        return f"{self.user} · {self.chat}"
