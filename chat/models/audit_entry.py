from django.db import models
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _


class AuditEntry(models.Model):
    """It holds names and plain ids, no foreign keys, because it outlives what it is about."""

    class Kind(models.TextChoices):
        LOGIN = "login", pgettext_lazy("audit", "Logins")
        LOGIN_FAILURE = "login_failure", pgettext_lazy("audit", "Failed logins")
        FACTOR = "factor", pgettext_lazy("audit", "Passwords and factors")
        ACCOUNT = "account", pgettext_lazy("audit", "Accounts")
        ROLE = "role", pgettext_lazy("audit", "Roles")
        TOKEN = "token", pgettext_lazy("audit", "Tokens")
        BOT = "bot", pgettext_lazy("audit", "Bots")
        WEBHOOK = "webhook", pgettext_lazy("audit", "Webhooks")
        EXPORT = "export", pgettext_lazy("audit", "Exports")
        MEMBERSHIP = "membership", pgettext_lazy("audit", "Members of private chats")
        CHAT = "chat", pgettext_lazy("audit", "Chats")
        RETENTION = "retention", pgettext_lazy("audit", "Keeping history")
        COMMAND = "command", pgettext_lazy("audit", "Commands on the server")
        SITE = "site", pgettext_lazy("audit", "Other changes")

    at = models.DateTimeField(default=timezone.now, db_index=True)
    kind = models.CharField(max_length=16, choices=Kind, db_index=True)
    # Both are empty for the server itself, and for a visitor who is not logged in.
    by_id = models.BigIntegerField(null=True, db_index=True)
    by = models.CharField(max_length=64, blank=True)
    address = models.CharField(max_length=45, blank=True)
    # An English sentence, translated on reading. `details` fills its gaps; a list among them
    # holds words that are translated too.
    what = models.TextField()
    details = models.JSONField(default=dict)
    target = models.CharField(max_length=200, blank=True)
    # Such as "chat.user:7", which stays the same through a change of name.
    target_key = models.CharField(max_length=100, blank=True, db_index=True)
    # Repeats of one event are counted in the entry that has their key.
    times = models.PositiveIntegerField(default=1)
    repeat_key = models.CharField(max_length=64, null=True, unique=True)  # noqa: DJ001

    class Meta:
        verbose_name = _("audit entry")
        verbose_name_plural = _("audit trail")

    def __str__(self) -> str:
        """In the reader's language."""
        words = {
            name: ", ".join(map(gettext, value)) if isinstance(value, list) else value
            for name, value in self.details.items()
        }
        return gettext(self.what) % words if words else gettext(self.what)
