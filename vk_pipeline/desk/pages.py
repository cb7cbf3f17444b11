"""The desk's address in the living page, and customers' pictures."""

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from chat.identity.actor import Actor
from chat.identity.authentication import actor_of
from chat.web.pages import living_page
from vk_pipeline.desk.access import desk_to_read
from vk_pipeline.desk.models import Picture


@login_required
def desk(request: HttpRequest, chat_id: int) -> HttpResponse:
    desk_to_read(Actor.of(request.user), chat_id)
    return living_page(request, _("VK desk"))


@require_safe
def picture(request: HttpRequest, chat_id: int, thread: int) -> HttpResponse:
    conversations = desk_to_read(actor_of(request), chat_id).conversations.filter(thread=thread)
    if not (found := Picture.objects.filter(conversation__in=conversations).first()):
        raise Http404
    headers = {"Cache-Control": "private, max-age=3600"}
    return HttpResponse(found.webp, content_type="image/webp", headers=headers)
