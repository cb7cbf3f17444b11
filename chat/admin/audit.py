from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from chat.admin.base import RemoveOnlyAdmin


@admin.register(LogEntry)
class LogEntryAdmin(RemoveOnlyAdmin):
    """Django's own log of what was done in admin. The audit trail has all of that, and more."""

    list_display = ["action_time", "user", "what", "content_type", "object_repr"]
    list_select_related = ["user", "content_type"]
    list_filter = ["content_type"]
    search_fields = ["user__username", "object_repr", "change_message"]

    @admin.display(description=_("action"))
    def what(self, entry: LogEntry) -> str:
        """Django leaves a deletion without words."""
        return entry.get_change_message() or str(entry.get_action_flag_display())

    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False
