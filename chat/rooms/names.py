"""Chats as an administrator sees them, from outside: by title, or else by the people in them."""

from collections import defaultdict
from collections.abc import Collection

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from chat.models import Chat, ChatMember


def chat_names(chat_ids: Collection[int]) -> dict[int, str]:
    """Has a name for every id, in two queries."""
    chats = Chat.objects.in_bulk(chat_ids)
    untitled = [chat_id for chat_id, chat in chats.items() if not chat.title]
    people = defaultdict(list)
    for member in (
        ChatMember.objects.filter(chat__in=untitled).select_related("user").order_by("pk")
    ):
        people[member.chat_id].append(member.user.name)

    def name(chat_id: int) -> str:
        if chat_id not in chats:
            return _("Deleted chat %(id)d") % {"id": chat_id}
        if not people[chat_id]:
            return str(chats[chat_id])
        return f"{chats[chat_id].get_kind_display()}: {', '.join(people[chat_id])}"

    return {chat_id: name(chat_id) for chat_id in chat_ids}


def chats_called(typed: str) -> QuerySet[Chat]:
    """Those with each typed word in their name or a username in it, and the one with this id."""
    found = Chat.objects.all()
    for word in typed.split():
        text = word.strip("#@,")
        person = Q(user__username__icontains=text) | Q(user__display_name__icontains=text)
        with_person = ChatMember.objects.filter(person, chat__title="").values("chat")
        by_id = Q(pk=text) if text.isdecimal() else Q()
        found = found.filter(Q(title__icontains=text) | Q(pk__in=with_person) | by_id)
    return found
