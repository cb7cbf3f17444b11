"""What monitoring asks."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from chat.errors import Unauthenticated
from ops.metrics.collect import Everything
from ops.stores.health import answers


@require_safe
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    found = answers()
    return JsonResponse(found, status=200 if set(found.values()) == {"ok"} else 503)


@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    token = settings.TIDECHAT_METRICS_TOKEN
    if not token:
        raise Http404
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        raise Unauthenticated("Send TIDECHAT_METRICS_TOKEN as a bearer token.")
    return HttpResponse(generate_latest(Everything()), content_type=CONTENT_TYPE_LATEST)
