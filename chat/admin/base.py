from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db import transaction
from django.db.models import Model
from django.http import HttpRequest, HttpResponseRedirect
from django.utils.translation import gettext_noop

from chat.accounts.pages.stale import SavesOnlyChanges
from chat.errors import TidechatError
from chat.identity import audit


class ModelAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Shows a refusal, such as a hold's, as one of admin's own messages, and changes nothing."""

    audit_kind = audit.Kind.SITE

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

    def log_addition(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        self._audit(gettext_noop("Added in Django admin: %(model)s"), obj)
        return super().log_addition(request, obj, message)

    def log_change(self, request: HttpRequest, obj: Any, message: Any) -> Any:
        """Only the fields' names, since a value may be a secret."""
        parts = message if isinstance(message, list) else []
        if isinstance(message, str):
            what = gettext_noop("In Django admin: %(model)s. %(note)s")
            self._audit(what, obj, note=[message])
        labels = [label for part in parts for label in part.get("changed", {}).get("fields", [])]
        if labels:
            what = gettext_noop("Changed in Django admin: %(model)s (%(fields)s)")
            self._audit(what, obj, fields=[label[:1].lower() + label[1:] for label in labels])
        return super().log_change(request, obj, message)

    def log_deletions(self, request: HttpRequest, queryset: Any) -> Any:
        for obj in queryset:
            self._audit(gettext_noop("Deleted in Django admin: %(model)s"), obj)
        return super().log_deletions(request, queryset)

    def _audit(self, what: str, obj: Model, **details: audit.Detail) -> None:
        model = [obj._meta.verbose_name_raw]
        audit.record(None, self.audit_kind, what, obj, model=model, **details)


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
