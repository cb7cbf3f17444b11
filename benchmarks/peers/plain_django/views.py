"""Sending and reading with a plain view and a message table. It publishes no live event."""

import json

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from markdown_it import MarkdownIt

from benchmarks.peers.plain_django.models import Member, Message, Person

markdown = MarkdownIt("gfm-like", {"html": False})


def present(message: Message) -> dict[str, object]:
    return {
        "seq": message.pk,
        "author": message.author.username,
        "author_id": message.author_id,
        "text": message.text,
        "html": message.html,
        "sent_at": message.sent_at,
    }


@csrf_exempt
def messages(request: HttpRequest, chat_id: int) -> JsonResponse:
    person = get_object_or_404(Person, token=request.headers["Authorization"])
    get_object_or_404(Member, chat_id=chat_id, person=person)
    if request.method == "POST":
        data = json.loads(request.body)
        html = markdown.render(data["text"])
        return JsonResponse(
            present(Message.objects.create(chat_id=chat_id, author=person, html=html, **data))
        )
    newest = Message.objects.filter(chat_id=chat_id).select_related("author").order_by("-pk")[:50]
    return JsonResponse({"messages": [present(message) for message in reversed(newest)]})


urlpatterns = [path("api/v1/chats/<int:chat_id>/messages", messages)]
