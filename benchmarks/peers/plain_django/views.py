"""Sending and reading with a plain view and a message table. It publishes no live event."""

import json
import re

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from markdown_it import MarkdownIt

from benchmarks.peers.plain_django.models import Member, Message, Person

markdown = MarkdownIt("gfm-like", {"html": False})


def present(message: Message) -> dict[str, object]:
    quoted = message.reply_to
    return {
        "seq": message.pk,
        "author": message.author.username,
        "author_id": message.author_id,
        "text": message.text,
        "html": message.html,
        "sent_at": message.sent_at,
        "mentions": message.mentions,
        "reply_to": quoted and {"author_name": quoted.author.username, "text": quoted.text[:160]},
    }


@csrf_exempt
def messages(request: HttpRequest, chat_id: int) -> JsonResponse:
    person = get_object_or_404(Person, token=request.headers["Authorization"])
    get_object_or_404(Member, chat_id=chat_id, person=person)
    if request.method == "POST":
        data = json.loads(request.body)
        named = re.findall(r"@([\w-]+)", data["text"])
        members = (
            Member.objects.filter(chat_id=chat_id, person__username__in=named) if named else []
        )
        message = Message.objects.create(
            chat_id=chat_id,
            author=person,
            client_id=data["client_id"],
            text=data["text"],
            html=markdown.render(data["text"]),
            reply_to_id=data["reply_to"],
            mentions=[member.person_id for member in members],
        )
        return JsonResponse(present(message))
    found = Message.objects.filter(chat_id=chat_id).select_related("author", "reply_to__author")
    if "before" in request.GET:
        found = found.filter(pk__lt=request.GET["before"])
    newest = found.order_by("-pk")[:50]
    return JsonResponse({"messages": [present(message) for message in reversed(newest)]})


urlpatterns = [path("api/v1/chats/<int:chat_id>/messages", messages)]
