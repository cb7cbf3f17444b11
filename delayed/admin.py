"""The state of delivery, above the archive."""

from collections.abc import Collection
from typing import Any

from django.conf import settings
from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from chat.admin.base import RemoveOnlyAdmin
from chat.models import User
from chat.rooms.names import chat_names, chats_called
from chat.storage.clock import MILLISECOND, from_ms
from delayed import status
from delayed.models import ArchivedMessage


@admin.register(ArchivedMessage)
class ArchiveAdmin(RemoveOnlyAdmin):
    change_list_template = "delayed/admin.html"
    list_display = ("finished_at", "outcome", "late_by", "chat", "seq", "author", "entry_id")
    fields = (*list_display, "due_at", "version")
    readonly_fields = fields
    search_fields = ("entry_id",)
    search_help_text = _("Search by the name of a chat or a person, or by an entry's id.")
    list_filter = ("outcome",)
    ordering = ("-finished_at",)
    show_full_result_count = False

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        page = super().get_changelist_instance(request)
        _add_names(page.result_list)
        return page

    def get_object(
        self, request: HttpRequest, object_id: str, from_field: str | None = None
    ) -> Any:
        row = super().get_object(request, object_id, from_field)
        _add_names([row] if row else [])
        return row

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[ArchivedMessage], search_term: str
    ) -> tuple[QuerySet[ArchivedMessage], bool]:
        """Each word is part of the chat's name or the author's."""
        for word in search_term.split():
            name = word.lstrip("@")
            people = User.objects.filter(
                Q(username__icontains=name) | Q(display_name__icontains=name)
            )
            queryset = queryset.filter(
                Q(chat_id__in=chats_called(word).values("pk"))
                | Q(author_id__in=people.values("pk"))
                | Q(entry_id=word)
            )
        return queryset, False

    @admin.display(description=_("chat"))
    def chat(self, row: Any) -> str:
        return str(row.chat_name)

    @admin.display(description=_("author"))
    def author(self, row: Any) -> str:
        return str(row.author_name)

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


def _add_names(rows: Collection[Any]) -> None:
    """The archive has no foreign keys to join on."""
    chats = chat_names({row.chat_id for row in rows})
    people = User.objects.in_bulk({row.author_id for row in rows})
    for row in rows:
        author = people.get(row.author_id)
        row.chat_name = chats[row.chat_id]
        row.author_name = f"{author.name} (@{author.username})" if author else _("Deleted account")
