"""Users, and what belongs to one user."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext_lazy as _

from chat.accounts import administration, erasure, signup
from chat.admin.base import ModelAdmin, RemoveOnlyAdmin
from chat.errors import Invalid
from chat.identity import audit
from chat.models import ApiToken, Block, Invitation, User, UserSettings
from chat.models.user import AVAILABILITY_FIELDS
from chat.rooms import dependents


@admin.register(User)
class UserAdmin(ModelAdmin, auth_admin.UserAdmin):  # type: ignore[type-arg]
    audit_kind = audit.Kind.ACCOUNT
    list_display = ["username", "display_name", "email", "is_active", "is_staff", "is_bot"]
    list_filter = ["is_active", "is_staff", "is_guest", "is_bot", "is_erased"]
    search_fields = ["username", "display_name", "email"]
    fieldsets = [
        (None, {"fields": ["username", "password", "display_name", "email"]}),
        (_("Access"), {"fields": ["is_active", "is_staff", "is_bot", "bot_owner"]}),
        (_("Guest access"), {"fields": ["is_guest", "guest_until"]}),
        (_("Dates"), {"fields": ["date_joined", "last_login"]}),
    ]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        fixed = ["is_bot", "bot_owner", "is_guest", "guest_until", "date_joined", "last_login"]
        if obj == request.user:  # So that the site always has an administrator.
            return [*fixed, "is_staff", "is_active"]
        return [*fixed, "is_staff"] if obj and (obj.is_bot or obj.is_guest) else fixed

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return not (obj and obj.is_erased) and super().has_change_permission(request, obj)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        if "is_staff" in form.changed_data:
            obj.is_superuser = obj.is_staff
        if "is_active" in form.changed_data and obj.is_active:
            administration.require_may_be_active(obj)
        if "email" in form.changed_data:  # Whoever enters an address here vouches for it.
            obj.verified_email, obj.awaited_email = obj.email, ""
        obj.save()
        if not change:
            signup.join_default_channels(obj)
        elif obj.activity_changed and not obj.is_active and (stopped := _dependents_of(obj)):
            listed = format_html_join("; ", "{}", zip(stopped))
            text = format_html("{} {}", _("These have stopped:"), listed)
            self.message_user(request, text, messages.WARNING)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        text = _("%(name)s: the account is erased. Its messages stay, without the name.")
        lines: list[object] = []
        for user in objs:
            lines.append(text % {"name": user})
            if stopping := _dependents_of(user):
                lines.append([_("These will stop:"), stopping])
        return lines, {_("accounts"): len(objs)}, set(), []

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        if obj == request.user:
            raise Invalid(str(_("Delete your own account from Settings.")))
        erasure.erase(obj.pk)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        # One's own first: a refusal must come before anybody's logins have been ended.
        for user in sorted(queryset, key=lambda one: one != request.user):
            self.delete_model(request, user)


def _dependents_of(user: User) -> list[str]:
    """In words, with a link to the page that hands them over."""
    found = dependents.of(user)
    lines = [one.description for one in found]
    if any(one.hand_over for one in found):
        page = reverse("person", args=[user.username])
        lines.append(format_html('<a href="{}">{}</a>', page, _("Hand over…")))
    return lines


@admin.register(UserSettings)
class UserSettingsAdmin(ModelAdmin):
    list_display = ["user", "history_type", "history_value", "time_zone", "language"]
    list_filter = ["history_type", "language"]
    exclude = AVAILABILITY_FIELDS
    search_fields = ["user__username"]
    autocomplete_fields = ["user"]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["user"] if obj else []


@admin.register(Block)
class BlockAdmin(RemoveOnlyAdmin):
    list_display = ["blocker", "blocked"]
    search_fields = ["blocker__username", "blocked__username"]


@admin.register(ApiToken)
class ApiTokenAdmin(RemoveOnlyAdmin):
    audit_kind = audit.Kind.TOKEN
    list_display = ["name", "user", "created_at", "expires_at", "read_only"]
    search_fields = ["name", "user__username"]


@admin.register(Invitation)
class InvitationAdmin(RemoveOnlyAdmin):
    list_display = ["__str__", "created_by", "reusable", "is_guest", "expires_at"]
