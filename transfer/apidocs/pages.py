import json

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve, reverse

from transfer.apidocs import outline


def api_docs(request: HttpRequest) -> HttpResponse:
    document_url = reverse("api:openapi-json")
    document = json.loads(resolve(document_url).func(request).content)
    context = {
        "document_url": document_url,
        "root": request.build_absolute_uri(reverse("api:api-root")),
        "topics": outline.operations_by_topic(document),
        "shapes": outline.reply_shapes(document),
    }
    return render(request, "transfer/api_docs.html", context)
