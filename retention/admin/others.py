"""Adds what a change costs in history to the pages of admin that `chat` has."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.formats import number_format
from django.utils.translation import gettext as _

from chat.admin.chats import ChatAdmin
from chat.admin.members import ChatMemberAdmin
from chat.admin.users import UserAdmin, UserSettingsAdmin
from chat.history.rule import RuleState, rule_states
from chat.models import Chat, ChatMember, User, UserSettings
from chat.rooms.names import chat_names
from retention import site_preview
from retention.admin.previewing import PreviewingChanges, PreviewingSaves
from retention.choices import WhatIf

admin.site.unregister([Chat, ChatMember, User, UserSettings])


@admin.register(UserSettings)
class UserSettingsWithPreview(PreviewingChanges, UserSettingsAdmin):
    def chats_ruled_by(self, objs: Iterable[UserSettings]) -> Iterable[Collection[int]]:
        members = ChatMember.objects.filter(user__in=[one.user_id for one in objs])
        return [set(members.values_list("chat_id", flat=True))]


@admin.register(ChatMember)
class ChatMemberWithPreview(PreviewingSaves, ChatMemberAdmin):
    def chats_ruled_by(self, objs: Iterable[ChatMember]) -> Iterable[Collection[int]]:
        return [{member.chat_id for member in objs}]

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        lines, *rest = super().get_deleted_objects(objs, request)
        return [*lines, *_cost_of_leaving(objs)], *rest


@admin.register(User)
class UserWithPreview(UserAdmin):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        lines, *rest = super().get_deleted_objects(objs, request)
        members = ChatMember.objects.filter(user__in=list(objs))
        saved = members.filter(chat__kind=Chat.Kind.SAVED).values_list("chat_id", flat=True)
        leaving = members.exclude(chat__kind=Chat.Kind.SAVED)
        return [*lines, *_cost_of_deleting(saved), *_cost_of_leaving(leaving)], *rest


@admin.register(Chat)
class ChatWithPreview(ChatAdmin):
    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        lines, *rest = super().get_deleted_objects(objs, request)
        return [*_cost_of_deleting(chat.pk for chat in objs), *lines], *rest


def _cost_of_leaving(members: Iterable[ChatMember]) -> Iterator[str]:
    leaving = {member.pk: member.chat_id for member in members}
    preview = site_preview.of_change([set(leaving.values())], WhatIf("leave", member_ids=leaving))
    for chat in preview["chats"]:
        text = _("%(chat)s then %(keeps)s, after a grace period. Messages at stake: %(number)s.")
        number = number_format(chat["at_stake"], force_grouping=True)
        yield text % {"chat": chat["title"], "keeps": chat["summary"], "number": number}


def _cost_of_deleting(chat_ids: Iterable[int]) -> Iterator[str]:
    states = rule_states(chat_ids)
    for chat_id, name in chat_names(states).items():
        if isinstance(state := states[chat_id], RuleState):
            messages = state.readable
            text = _("%(chat)s: all its messages (%(number)s) and files go at once, for good.")
            yield text % {"chat": name, "number": number_format(messages, force_grouping=True)}
