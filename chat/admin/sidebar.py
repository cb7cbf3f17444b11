from django.contrib import admin

from chat.admin.base import RemoveOnlyAdmin
from chat.models import SidebarPlace, SidebarSection


@admin.register(SidebarSection)
class SidebarSectionAdmin(RemoveOnlyAdmin):
    list_display = ["__str__", "user"]
    search_fields = ["user__username"]


@admin.register(SidebarPlace)
class SidebarPlaceAdmin(RemoveOnlyAdmin):
    list_display = ["member", "section"]
    list_select_related = ["member__user", "member__chat", "section"]
    search_fields = ["member__user__username"]
