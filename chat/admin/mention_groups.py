from django.contrib import admin

from chat.admin.base import RemoveOnlyAdmin
from chat.models import MentionGroup


@admin.register(MentionGroup)
class MentionGroupAdmin(RemoveOnlyAdmin):
    list_display = ("name", "created_by")
    search_fields = ("name",)
