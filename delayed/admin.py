"""The state of delivery, above the archive."""

from typing import Any

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from chat.admin.base import RemoveOnlyAdmin
from chat.storage.clock import MILLISECOND, from_ms
from delayed import status
from delayed.models import ArchivedMessage


@admin.register(ArchivedMessage)
class ArchiveAdmin(RemoveOnlyAdmin):
    change_list_template = "delayed/admin.html"
    list_display = ("finished_at", "outcome", "late_by", "chat_id", "seq", "author_id", "entry_id")
    list_filter = ("outcome",)
    ordering = ("-finished_at",)
    show_full_result_count = False

    @admin.display(description=_("late by (ms)"))
    def late_by(self, row: ArchivedMessage) -> int | None:
        on_schedule = row.outcome == ArchivedMessage.Outcome.SENT
        return (row.finished_at - row.due_at) // MILLISECOND if on_schedule else None

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> Any:
        now = status.status()
        context = {
            "title": _("Delayed delivery"),
            "status": now,
            "last_tick": from_ms(now.last_tick_ms) if now.last_tick_ms else None,
            "lateness": status.lateness(),
            "damaged_ids": status.damaged_ids() if now.damaged else [],
            "archive_days": settings.TIDECHAT_DELAYED_ARCHIVE_DAYS,
        }
        return super().changelist_view(request, context | (extra_context or {}))
