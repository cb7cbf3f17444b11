from collections.abc import Collection, Iterable
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from chat.models import ChatMember
from chat.rooms.names import chats_called
from retention.admin.previewing import PreviewingChanges, PreviewingSaves
from retention.models import ChatPolicy, Override, SitePolicy
from retention.refresh import chat_batches


@admin.register(SitePolicy)
class SitePolicyAdmin(PreviewingSaves):
    fieldsets = [
        (None, {"fields": ["automatic", "hold"]}),
        (_("Floor: no chat keeps less"), {"fields": ["floor_count", "floor_days"]}),
        (
            _("Ceiling: no chat keeps more"),
            {
                "fields": ["ceiling_count", "ceiling_days"],
                "description": _(
                    "A chat that would keep less than before is told, and has a grace period."
                ),
            },
        ),
    ]

    def chats_ruled_by(self, objs: Iterable[SitePolicy]) -> Iterable[Collection[int]]:
        return chat_batches()

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if policy := SitePolicy.objects.first():
            return redirect("admin:retention_sitepolicy_change", policy.pk)
        return redirect("admin:retention_sitepolicy_add")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not SitePolicy.objects.exists()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(ChatPolicy)
class ChatPolicyAdmin(PreviewingChanges):
    list_display = ["name", "hold", "type", "value"]
    list_filter = ["hold"]
    search_fields = ["chat__title"]
    autocomplete_fields = ["chat"]

    def chats_ruled_by(self, objs: Iterable[ChatPolicy]) -> Iterable[Collection[int]]:
        return [[policy.chat_id for policy in objs]]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["name"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["name" if obj else "chat", "hold", "type", "value"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[ChatPolicy], search_term: str
    ) -> tuple[QuerySet[ChatPolicy], bool]:
        return queryset.filter(chat__in=chats_called(search_term)), False

    @admin.display(description=_("chat"))
    def name(self, policy: ChatPolicy) -> str:
        return str(policy)


@admin.register(Override)
class OverrideAdmin(PreviewingChanges):
    list_display = ["name", "type", "value"]
    list_select_related = ["member__user"]
    search_fields = ["member__user__username"]
    autocomplete_fields = ["member"]

    def chats_ruled_by(self, objs: Iterable[Override]) -> Iterable[Collection[int]]:
        members = ChatMember.objects.filter(pk__in=[override.member_id for override in objs])
        return [set(members.values_list("chat_id", flat=True))]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["name"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return ["name" if obj else "member", "type", "value"]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Override], search_term: str
    ) -> tuple[QuerySet[Override], bool]:
        for word in search_term.split():
            by_person = Q(member__user__username__icontains=word)
            by_person |= Q(member__user__display_name__icontains=word)
            queryset = queryset.filter(by_person | Q(member__chat__in=chats_called(word)))
        return queryset, False

    @admin.display(description=_("member"))
    def name(self, override: Override) -> str:
        return str(override)
