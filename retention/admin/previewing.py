"""In admin too, a change that makes chats keep less is shown before it is saved."""

from collections.abc import Callable, Collection, Iterable
from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from chat.admin.base import ModelAdmin
from retention import site_preview
from retention.site_preview import SitePreview

SEEN = "history_preview_seen"


class NotPreviewed(Exception):
    """Rolls the change back."""

    def __init__(self, preview: SitePreview) -> None:
        self.preview = preview


class PreviewingSaves(ModelAdmin):
    """Only for changes that touch nothing but MySQL until they are committed."""

    def chats_ruled_by(self, objs: Iterable[Any]) -> Iterable[Collection[int]]:
        """In batches of ids."""
        raise NotImplementedError

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return self._showing_preview(super().changeform_view, request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Any, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        _require_seen(request, self.chats_ruled_by([obj]))

    def _showing_preview(
        self, view: Callable[..., Any], request: HttpRequest, *args: Any, **kwargs: Any
    ) -> Any:
        try:
            return view(request, *args, **kwargs)
        except NotPreviewed as unseen:
            preview = unseen.preview
        dates = [chat["effective_at"] for chat in preview["chats"] if chat["effective_at"]]
        posted = [(name, value) for name, values in request.POST.lists() for value in values]
        context = {
            **self.admin_site.each_context(request),
            "title": _("This makes chats keep less history"),
            "preview": preview,
            "more": preview["stricter"] - len(preview["chats"]),
            "effective_at": datetime.fromisoformat(max(dates)) if dates else None,
            "fields": [(SEEN, "yes"), *(one for one in posted if one[0] != "csrfmiddlewaretoken")],
        }
        return TemplateResponse(request, "retention/admin_preview.html", context)


class PreviewingChanges(PreviewingSaves):
    """Deletions as well."""

    def changelist_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return self._showing_preview(super().changelist_view, request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        return self._showing_preview(super().delete_view, request, *args, **kwargs)

    def delete_model(self, request: HttpRequest, obj: Any) -> None:
        chats = list(self.chats_ruled_by([obj]))
        super().delete_model(request, obj)
        _require_seen(request, chats)

    def delete_queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> None:
        chats = list(self.chats_ruled_by(queryset))
        super().delete_queryset(request, queryset)
        _require_seen(request, chats)


def _require_seen(request: HttpRequest, chats: Iterable[Collection[int]]) -> None:
    if SEEN in request.POST:
        return
    preview = site_preview.of_change(chats)
    if preview["stricter"] or preview["expired"]:
        raise NotPreviewed(preview)
