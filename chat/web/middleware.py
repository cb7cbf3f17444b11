"""What happens around every request."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.translation import gettext as _

from chat.error_reports import Failure, new_request_id, request_id
from chat.files.store import file_too_large
from chat.identity.audit import current_request
from chat.web.bodies import max_request_bytes
from chat.web.error_responses import error_response, failure_response

View = Callable[[HttpRequest], HttpResponseBase]

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


class Envelope:
    """The outermost layer: a request's id, its errors and its security policy."""

    def __init__(self, get_response: View) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request_id.set(new_request_id())
        outer = current_request.set(request)
        try:
            response = self._respond(request)
        finally:
            current_request.reset(outer)
        response["X-Request-Id"] = request_id.get()
        response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
        return response

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse:
        return error_response(request, exception)

    def _respond(self, request: HttpRequest) -> HttpResponseBase:
        response = self.get_response(request)
        if response.status_code != 405:
            return response
        allowed = ", ".join(sorted(response.get("Allow", "").split(", ")))
        text = _("This address takes only %(methods)s.") % {"methods": allowed}
        response = failure_response(request, Failure(405, "method_not_allowed", text))
        response["Allow"] = allowed
        return response


def refuse_early(get_response: View) -> View:
    """For what `Handler` could not take. By now the language is known, and no SQL has run."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if int(request.META.get("CONTENT_LENGTH") or 0) > max_request_bytes():
            return error_response(request, file_too_large())
        refusal = getattr(request, "refusal", None)
        return error_response(request, refusal) if refusal else get_response(request)

    return middleware


class CompressText(GZipMiddleware):
    """Pages, styles and scripts, and JSON that is large enough to be worth the time."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        content_type = response.get("Content-Type", "")
        is_text = content_type.startswith(("text/", "image/svg"))
        is_large_json = "json" in content_type and len(getattr(response, "content", b"")) > 16_000
        if response.status_code == 200 and (is_text or is_large_json):
            return super().process_response(request, response)
        return response
