from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from chat.admin.base import ModelAdmin, RemoveOnlyAdmin
from retention import wording
from retention.models import ChatPolicy, Override, PruneRun, SitePolicy
from retention.rule import Reason, Rule
from retention.sizes import largest_chats
from retention.wishes import keep_of

LARGEST_CHATS = 10
CUTS_SHOWN = 500
RUN_FIGURES = ("started_at", "finished_at", "chats", "removed", "failed", "options")


@admin.register(SitePolicy)
class SitePolicyAdmin(ModelAdmin):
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

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        if policy := SitePolicy.objects.first():
            return redirect("admin:retention_sitepolicy_change", policy.pk)
        return redirect("admin:retention_sitepolicy_add")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return super().has_add_permission(request) and not SitePolicy.objects.exists()

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(ChatPolicy)
class ChatPolicyAdmin(ModelAdmin):
    list_display = ["chat", "hold", "type", "value"]
    list_filter = ["hold"]
    search_fields = ["chat__title", "=chat__id"]
    autocomplete_fields = ["chat"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["chat"] if obj else []


@admin.register(Override)
class OverrideAdmin(ModelAdmin):
    list_display = ["member", "type", "value"]
    list_select_related = ["member__user", "member__chat"]
    search_fields = ["member__user__username", "member__chat__title"]
    raw_id_fields = ["member"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["member"] if obj else []


@admin.register(PruneRun)
class PruneRunAdmin(RemoveOnlyAdmin):
    change_list_template = "retention/admin_runs.html"
    list_display = RUN_FIGURES
    readonly_fields = [*RUN_FIGURES, "details"]

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        figures = {"largest": largest_chats(LARGEST_CHATS), "policy": SitePolicy.current()}
        return super().changelist_view(request, extra_context=figures)

    @admin.display(description=_("what it removed"))
    def details(self, run: PruneRun) -> str:
        batches = list(run.batches.all())
        cuts = sorted((row for one in batches for row in one.pruned), key=lambda row: -row[1])
        rows = []
        for chat_id, removed, type_, value, reason in cuts[:CUTS_SHOWN]:
            rule = Rule(keep_of(type_, value) if value else None, Reason(reason))
            rows.append((chat_id, removed, wording.summary(rule), wording.reason(rule)))
        failures = [row for one in batches for row in one.failures]
        context = {"rows": rows, "more": len(cuts) - len(rows), "failures": failures}
        return render_to_string("retention/admin_run_details.html", context)
