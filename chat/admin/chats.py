from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import ValidationError
from django.db.models import Count, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from chat.admin.base import ModelAdmin
from chat.models import Chat, ChatMember
from chat.rooms import twins


class FirstMembers(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        if any(self.errors):
            return
        rows = [form.cleaned_data for form in self.forms if form.cleaned_data]
        if sum(row["role"] == ChatMember.Role.OWNER for row in rows) > 1:
            raise ValidationError(_("A chat has one owner at most."))
        if self.instance.has_fixed_members:
            self.instance.pair = self._pair([row["user"].pk for row in rows])

    def _pair(self, user_ids: list[int]) -> str:
        if len(user_ids) != (2 if self.instance.kind == Chat.Kind.DIRECT else 1):
            raise ValidationError(_("A direct chat has two members, and saved messages have one."))
        pair = Chat.pair_of(user_ids[0], user_ids[-1])
        if Chat.objects.filter(pair=pair).exists():
            raise ValidationError(_("These people have such a chat already."))
        return pair


class FirstMembersInline(admin.TabularInline):  # type: ignore[type-arg]
    model = ChatMember
    formset = FirstMembers
    fields = ["user", "role"]
    autocomplete_fields = ["user"]
    extra = 2
    can_delete = False


class ChatForm(forms.ModelForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if chosen.get("kind", self.instance.kind) != Chat.Kind.CHANNEL:
            return chosen | {"title": "", "private": True, "is_default": False}
        if chosen.get("title") == "":
            self.add_error("title", _("A channel needs a title."))
        if chosen.get("is_default") and chosen.get("private"):
            text = _("New people can join only a public channel that is not archived.")
            self.add_error("is_default", text)
        return chosen


@admin.register(Chat)
class ChatAdmin(ModelAdmin):
    form = ChatForm
    list_display = ["__str__", "kind", "member_list", "private", "archived", "is_default"]
    list_filter = ["kind", "private", "archived", "is_default"]
    search_fields = ["title", "=id"]
    view_on_site = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[Chat]:
        return Chat.objects.annotate(size=Count("members")).order_by("-pk")

    def get_inlines(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        """A channel can have thousands of members, so later they get a list of their own."""
        return [] if obj else [FirstMembersInline]

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> list[str]:
        return ["kind", "member_list"] if obj else []

    def save_model(self, request: HttpRequest, obj: Chat, form: Any, change: bool) -> None:
        if "title" in form.changed_data and twins.channels_titled(obj.title).exclude(pk=obj.pk):
            text = _("There is another channel called “%(title)s”.") % {"title": obj.title}
            self.message_user(request, text, messages.WARNING)
        super().save_model(request, obj, form, change)

    @admin.display(description=_("members"), ordering="size")
    def member_list(self, chat: Any) -> str:
        listed = reverse("admin:chat_chatmember_changelist", query={"chat__id__exact": chat.pk})
        return format_html('<a href="{}">{}</a>', listed, chat.size)
