from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.http import HttpRequest, HttpResponseRedirect

from chat.accounts.pages.stale import SavesOnlyChanges
from chat.errors import TidechatError


class ModelAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Shows a refusal, such as a hold's, as one of admin's own messages, and changes nothing."""

    def get_form(
        self, request: HttpRequest, obj: Any = None, change: bool = False, **kwargs: Any
    ) -> Any:
        form = super().get_form(request, obj, change=change, **kwargs)
        return type(form.__name__, (SavesOnlyChanges, form), {}) if obj else form

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _showing_refusals(super().changeform_view, request, *args, **kwargs)

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _showing_refusals(super().changelist_view, request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return _showing_refusals(super().delete_view, request, *args, **kwargs)


class RemoveOnlyAdmin(ModelAdmin):
    """For rows that are written elsewhere: they can be seen and deleted here."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False


def _showing_refusals(
    view: Callable[..., Any], request: HttpRequest, *args: Any, **kwargs: Any
) -> Any:
    if request.method != "POST":
        return view(request, *args, **kwargs)
    try:
        with transaction.atomic():
            return view(request, *args, **kwargs)
    except TidechatError as refusal:
        messages.error(request, str(refusal))
        return HttpResponseRedirect(request.get_full_path())
