from django.contrib import admin

from attention.models import ChatLevel, Preferences, PushKey, Subscription
from chat.admin.base import RemoveOnlyAdmin


@admin.register(Subscription)
class SubscriptionAdmin(RemoveOnlyAdmin):
    list_display = ["user", "device", "created_at", "failed_with"]
    search_fields = ["user__username"]


@admin.register(Preferences)
class PreferencesAdmin(RemoveOnlyAdmin):
    list_display = ["user", "show_text"]
    exclude = ["keywords"]
    search_fields = ["user__username"]


@admin.register(ChatLevel)
class ChatLevelAdmin(RemoveOnlyAdmin):
    list_display = ["member", "everything"]
    list_select_related = ["member__user", "member__chat"]
    search_fields = ["member__user__username"]


@admin.register(PushKey)
class PushKeyAdmin(RemoveOnlyAdmin):
    list_display = ["created_at"]
