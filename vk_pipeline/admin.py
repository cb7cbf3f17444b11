from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.utils.translation import gettext_lazy as _
from django.views.decorators.debug import sensitive_post_parameters

from chat.admin.base import ModelAdmin
from chat.identity.addresses import absolute_url
from vk_pipeline import communities
from vk_pipeline.desk import switching
from vk_pipeline.forms import CommunityForm
from vk_pipeline.models import Community
from vk_pipeline.status import status


@admin.register(Community)
class CommunityAdmin(ModelAdmin):
    form = CommunityForm
    change_list_template = "vk_pipeline/admin_list.html"
    list_display = ("__str__", "chat", "source", "is_served", "has_desk")
    list_select_related = ("chat", "desk")
    actions = ("resume", "switch_to_desk")

    def get_fieldsets(self, request: HttpRequest, obj: Community | None = None) -> Any:
        # Whoever may only view is shown values as plain text, and so gets no field with a secret.
        if obj and not self.has_change_permission(request, obj):
            return [(None, {"fields": ["group_id", "chat", "source", "paused"]})]
        hint = _("In the community's settings on VK, give %(address)s as the server's address.")
        address = absolute_url(reverse("vk-callback"), request)
        callback = {
            "fields": ["confirmation", "secret"],
            "description": hint % {"address": address},
        }
        return [
            (None, {"fields": ["group_id", "chat", "token", "source", "paused"]}),
            (_("Callback API"), callback),
        ]

    def changelist_view(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> Any:
        context = {"pipeline": status, "title": _("VK communities")}
        return super().changelist_view(request, context | (extra_context or {}))

    @method_decorator(sensitive_post_parameters("token", "secret"))
    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Community, form: Any, change: bool) -> None:
        # A new token is the cure for most pauses, so it need not be followed by a second step.
        if form.data.get("token") and "paused" not in form.changed_data:
            obj.paused = False
        communities.save(obj)

    @admin.display(description=_("active"), boolean=True)
    def is_served(self, community: Community) -> bool:
        return not community.paused and not community.chat.archived

    @admin.action(description=_("Resume, and try parked messages again"), permissions=["change"])
    def resume(self, request: HttpRequest, queryset: QuerySet[Community]) -> None:
        for community in queryset:
            community.paused = False
            communities.save(community)
            self.log_change(request, community, "Resumed.")
        self.message_user(request, _("The pipeline takes them up within a few seconds."))

    @admin.display(description=_("desk"), boolean=True)
    def has_desk(self, community: Community) -> bool:
        return hasattr(community, "desk")

    @admin.action(description=_("Switch to the desk"), permissions=["change"])
    def switch_to_desk(self, request: HttpRequest, queryset: QuerySet[Community]) -> None:
        for community in queryset:
            switching.switch_on(community)
            self.log_change(request, community, "Switched to the desk.")
        self.message_user(request, _("From now on each customer gets one thread."))
