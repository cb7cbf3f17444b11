"""The home page and the chat page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from chat.errors import Forbidden
from chat.identity.actor import Actor
from chat.messages import reading
from chat.messages.reading import MessagePage
from chat.models import Chat
from chat.rooms import listing, membership

# Enough to fill a tall screen on either side of the message that it opens at.
OPENING_MESSAGES = 50


@login_required
def home(request: HttpRequest) -> HttpResponse:
    return render(request, "rooms/home.html")


@never_cache  # The page holds messages, which must not outlive their deletion in a cache.
@login_required
def chat(request: HttpRequest, chat_id: int) -> HttpResponse:
    actor = Actor.of(request.user)
    try:
        summary = listing.one_chat(actor, chat_id)
    except Forbidden:  # Only a public channel admits to being there.
        return render(request, "chat/join.html", {"channel": Chat.objects.get(pk=chat_id)})
    linked_seq = _linked_seq(request)
    first_unread = summary["read_seq"] + 1 if summary["unread"] else None
    opening_page = _page_around(actor, chat_id, linked_seq or first_unread, summary["last_seq"])
    context = {"chat": summary, "linked_seq": linked_seq, "opening_page": opening_page}
    return render(request, "chat/chat.html", context)


@require_POST
@login_required
def join(request: HttpRequest, chat_id: int) -> HttpResponse:
    membership.add(Actor.of(request.user), chat_id, request.user.get_username())
    response = redirect("chat", chat_id)
    if linked_seq := _linked_seq(request):
        response["Location"] += f"?at={linked_seq}"
    return response


def _linked_seq(request: HttpRequest) -> int | None:
    """A mangled permalink still opens its chat."""
    typed = request.GET.get("at", "")
    return int(typed) if typed.isdecimal() and len(typed) < 14 else None


def _page_around(actor: Actor, chat_id: int, seq: int | None, last_seq: int) -> MessagePage:
    if seq is None or seq > last_seq:
        return reading.page(actor, chat_id, after=None, before=None, limit=OPENING_MESSAGES)
    after = max(0, seq - OPENING_MESSAGES)
    return reading.page(actor, chat_id, after=after, before=None, limit=2 * OPENING_MESSAGES)


urlpatterns = [
    path("", home, name="home"),
    path("chats/<int:chat_id>", chat, name="chat"),
    path("chats/<int:chat_id>/join", join, name="join-chat"),
]
