from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest, QueryDict
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy as _

from chat.admin.base import RemoveOnlyAdmin
from chat.rooms.names import chat_names, chats_called
from retention import wording
from retention.choices import keep_of
from retention.models import PruneBatch, PruneRun, SitePolicy
from retention.rule import Reason, Rule
from retention.sizes import largest_chats

LARGEST_CHATS = 10
CUTS_SHOWN = 500
RUN_FIGURES = ("started_at", "finished_at", "chats", "removed", "failed", "options")


@admin.register(PruneRun)
class PruneRunAdmin(RemoveOnlyAdmin):
    change_list_template = "retention/admin_runs.html"
    change_form_template = "retention/admin_run.html"
    list_display = RUN_FIGURES
    readonly_fields = RUN_FIGURES
    search_fields = ["options"]
    search_help_text = _("Finds the runs that cut a chat, by its title or by a person in it.")

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        figures = {"largest": largest_chats(LARGEST_CHATS), "policy": SitePolicy.current()}
        return super().changelist_view(request, extra_context=figures)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[PruneRun], search_term: str
    ) -> tuple[QuerySet[PruneRun], bool]:
        if not search_term.strip():
            return queryset, False
        wanted = _ids_of(search_term)
        batches = PruneBatch.objects.values_list("run", "pruned", "failures").iterator(100)
        runs = {
            run for run, cut, failed in batches if any(row[0] in wanted for row in cut + failed)
        }
        return queryset.filter(pk__in=runs), False

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> Any:
        # Admin hands the list's search on to the page that was opened from it.
        searched = QueryDict(request.GET.get("_changelist_filters", "")).get("q", "")
        context["details"] = _details(context["original"], searched)
        return super().render_change_form(request, context, *args, **kwargs)


def _ids_of(searched: str) -> set[int]:
    return set(chats_called(searched).values_list("pk", flat=True))


def _details(run: PruneRun, searched: str) -> str:
    batches = list(run.batches.all())
    first = _ids_of(searched) if searched else set()
    cuts = [row for one in batches for row in one.pruned]
    cuts.sort(key=lambda row: (row[0] in first, row[1]), reverse=True)
    failed = [row for one in batches for row in one.failures]
    names = chat_names({row[0] for row in cuts[:CUTS_SHOWN] + failed})
    rows = []
    for chat_id, removed, type_, value, reason in cuts[:CUTS_SHOWN]:
        rule = Rule(keep_of(type_, value) if value else None, Reason(reason))
        rows.append((chat_id, names[chat_id], removed, wording.summary(rule), wording.reason(rule)))
    failures = [(names[chat_id], error) for chat_id, error in failed]
    context = {"rows": rows, "more": len(cuts) - len(rows), "failures": failures}
    return render_to_string("retention/admin_run_details.html", context)
