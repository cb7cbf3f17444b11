from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from chat.admin.base import ModelAdmin, RemoveOnlyAdmin
from chat.models import ChatMember, SavedItem
from chat.rooms import membership


@admin.register(ChatMember)
class ChatMemberAdmin(ModelAdmin):
    list_display = ["user", "chat", "role", "muted", "joined_at"]
    list_filter = ["role", "chat__kind"]
    search_fields = ["user__username", "chat__title"]
    autocomplete_fields = ["chat", "user"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["chat", "user"] if obj else []

    def save_model(self, request: HttpRequest, obj: ChatMember, form: Any, change: bool) -> None:
        if not change or "role" in form.changed_data:
            membership.require_changeable(obj.chat)
        obj.save()
        if obj.role == ChatMember.Role.OWNER:
            membership.hand_over(obj.chat_id, obj.user_id)

    def delete_model(self, request: HttpRequest, obj: ChatMember) -> None:
        membership.require_changeable(obj.chat)
        membership.dismiss(obj)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[ChatMember]) -> None:
        # Owners last, so that a channel never passes to somebody who is about to go.
        for member in sorted(queryset, key=lambda one: one.role == ChatMember.Role.OWNER):
            self.delete_model(request, member)


@admin.register(SavedItem)
class SavedItemAdmin(RemoveOnlyAdmin):
    list_select_related = ["member__user", "member__chat"]
    search_fields = ["member__user__username"]
