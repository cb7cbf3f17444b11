"""Only for looking: the pages that change these also end logins and write the audit trail."""

from django.contrib import admin
from django.http import HttpRequest

from chat.admin.base import RemoveOnlyAdmin
from chat.models import LoginPolicy, RecoveryCode, SecondFactor, SsoIdentity


class ReadOnlyAdmin(RemoveOnlyAdmin):
    def has_delete_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


@admin.register(SsoIdentity)
class SsoIdentityAdmin(ReadOnlyAdmin):
    list_display = ["user", "issuer", "subject", "confirmed_at"]
    search_fields = ["user__username", "subject"]


@admin.register(SecondFactor)
class SecondFactorAdmin(ReadOnlyAdmin):
    list_display = ["user", "kind", "name", "created_at", "used_at"]
    list_filter = ["kind"]
    search_fields = ["user__username"]


@admin.register(RecoveryCode)
class RecoveryCodeAdmin(ReadOnlyAdmin):
    search_fields = ["user__username"]


admin.site.register(LoginPolicy, ReadOnlyAdmin)
