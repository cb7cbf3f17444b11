"""The health page, and the warning on admin's first page."""

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from ops.doctor.examine import examine
from ops.models import Installation

admin.site.index_template = "ops/admin_index.html"


@admin.register(Installation)
class HealthAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.health)
        return [path("", view, name="ops_installation_changelist")]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    def health(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = {"title": _("Health"), "findings": examine(thorough=False)}
        return TemplateResponse(
            request, "ops/health.html", self.admin_site.each_context(request) | context
        )
