"""The addresses of the one living page, whose script draws the views."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from chat.errors import Forbidden
from chat.identity.actor import Actor
from chat.models import Chat
from chat.rooms import listing, membership


def living_page(request: HttpRequest, title: str) -> HttpResponse:
    response = render(request, "living.html", {"title": title})
    # It comes to hold messages, which Back must not bring up after a logout.
    add_never_cache_headers(response)
    return response


@login_required
def home(request: HttpRequest) -> HttpResponse:
    return living_page(request, _("Inbox"))


@login_required
def unread(request: HttpRequest) -> HttpResponse:
    return living_page(request, _("All unread"))


@login_required
def saved(request: HttpRequest) -> HttpResponse:
    return living_page(request, _("Saved for later"))


@login_required
def search(request: HttpRequest) -> HttpResponse:
    return living_page(request, _("Search"))


@login_required
def chat(request: HttpRequest, chat_id: int) -> HttpResponse:
    try:
        summary = listing.one_chat(Actor.of(request.user), chat_id)
    except Forbidden:  # Only a public channel admits to being there.
        return render(request, "chat/join.html", {"channel": Chat.objects.get(pk=chat_id)})
    return living_page(request, summary["title"])


@require_POST
@login_required
def join(request: HttpRequest, chat_id: int) -> HttpResponse:
    membership.add(Actor.of(request.user), chat_id, request.user.get_username())
    response = redirect("chat", chat_id)
    if request.GET:
        response["Location"] += f"?{request.GET.urlencode()}"
    return response


urlpatterns = [
    path("", home, name="home"),
    path("unread", unread, name="unread"),
    path("saved", saved, name="saved"),
    path("search", search, name="search"),
    path("chats/<int:chat_id>", chat, name="chat"),
    path("chats/<int:chat_id>/join", join, name="join-chat"),
]
