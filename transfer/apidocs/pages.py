import json
from functools import cache

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import resolve, reverse

from transfer.apidocs import outline


def api_docs(request: HttpRequest) -> HttpResponse:
    root = request.build_absolute_uri(reverse("api:api-root"))
    return render(request, "transfer/api_docs.html", {"root": root, **_reference()})


@cache
def _reference() -> dict[str, object]:
    # Through its address, because the API object lives in `config`, above this app.
    url = reverse("api:openapi-json")
    document = json.loads(resolve(url).func(HttpRequest()).content)
    return {
        "document_url": url,
        "topics": outline.operations_by_topic(document),
        "shapes": outline.reply_shapes(document),
    }
