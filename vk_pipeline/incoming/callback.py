"""The address that VK's Callback API posts events to."""

import json

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from vk_pipeline.incoming import arrivals, events
from vk_pipeline.models import Community

MAX_EVENT_BYTES = 1_000_000


@csrf_exempt
@require_POST
def callback(request: HttpRequest) -> HttpResponse:
    body = request.read(MAX_EVENT_BYTES + 1)
    if len(body) > MAX_EVENT_BYTES:
        return _text(f"An event may have {MAX_EVENT_BYTES} bytes at most.", 413)
    try:
        # Not msgspec, which would refuse an event for half an emoji in text that we do not keep.
        return _answer(events.parse(json.loads(body)))
    except (ValueError, RecursionError) as error:
        return _text(f"This is not a VK event: {error}", 400)


def _answer(event: events.Event) -> HttpResponse:
    linked = Community.objects.filter(source=Community.Source.CALLBACK)
    community = linked.filter(group_id=event.group_id).first()
    if community is None:
        return _text("This community is not linked by the Callback API.", 404)
    # VK asks for the confirmation as soon as the address is typed, before a secret is saved there.
    if event.type == "confirmation" and not event.secret:
        return _text(community.confirmation)
    if not community.secret or not constant_time_compare(event.secret or "", community.secret):
        return _text("The secret key is wrong.", 403)
    if event.type == "confirmation":
        return _text(community.confirmation)
    arrivals.accept(event)
    return _text("ok")


def _text(text: str, status: int = 200) -> HttpResponse:
    return HttpResponse(text, content_type="text/plain; charset=utf-8", status=status)
