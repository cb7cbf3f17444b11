"""The one renderer of errors: JSON under /api, a page anywhere else."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from django.conf import settings
from django.core import exceptions as django_errors
from django.http import Http404, HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from ninja import errors as ninja_errors

from chat import errors
from chat.error_reports import Failure, describe, request_id
from chat.identity.actor import not_logged_in
from chat.identity.authentication import csrf_failed
from chat.schemas import json_response

API_PREFIX = "/api/"
RELOAD_SECONDS = 15


def error_response(request: HttpRequest, exception: Any) -> HttpResponse:
    error = as_refusal(exception)
    response = failure_response(request, describe(error))
    if isinstance(error, errors.RateLimited):
        response["Retry-After"] = error.retry_after
    return response


def failure_response(request: HttpRequest, failure: Failure) -> HttpResponse:
    if request.path.startswith(API_PREFIX):
        error = {"code": failure.code, "message": failure.message}
        response = json_response({"error": error}, failure.status)
    else:
        outage = failure.code == "unavailable"
        reloads = outage and request.method == "GET"
        # Without the request, so that no context processor needs the service that may be down.
        context = {
            "status": failure.status,
            "message": failure.message,
            "request_id": request_id.get(),
            "outage": outage,
            "reloads": reloads,
        }
        response = HttpResponse(render_to_string("error.html", context), status=failure.status)
        if reloads:
            response["Refresh"] = RELOAD_SECONDS
    if failure.status == errors.Unauthenticated.status:
        response["WWW-Authenticate"] = "Bearer"
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    return error_response(request, sys.exception())


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return error_response(request, csrf_failed())


def as_refusal(error: BaseException) -> BaseException:
    """Django's and django-ninja's ways of saying that the request is at fault."""
    match error:
        case ninja_errors.AuthenticationError():
            return not_logged_in()
        case ninja_errors.HttpError(__cause__=BaseException() as cause):
            return as_refusal(cause)
        case ninja_errors.ValidationError():
            return errors.Invalid(_field_by_field(error.errors))
        case django_errors.ValidationError():
            return errors.Invalid(_model_messages(error))
        case Http404() | django_errors.ObjectDoesNotExist():
            return errors.NotFound(_("There is nothing at this address."))
        case django_errors.PermissionDenied():
            return errors.Forbidden(_("You are not allowed to do this."))
        case django_errors.RequestDataTooBig():
            limit = {"limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 1024}
            return errors.TooLarge(
                _("The request is too large: the limit is %(limit)d kB.") % limit
            )
        case (
            django_errors.SuspiciousOperation()
            | django_errors.BadRequest()
            | MultiPartParserError()
            | ninja_errors.HttpError()
        ):
            return errors.Invalid(str(error), code="bad_request")
    return error


def _field_by_field(problems: Iterable[Mapping[str, Any]]) -> str:
    def field(location: tuple[object, ...]) -> str:
        # A body's path starts with "body" and the name of the view's argument.
        parts = location[2:] if location[0] == "body" else location[1:]
        return ".".join(map(str, parts or location[:1]))

    return "; ".join(f"{field(problem['loc'])}: {problem['msg']}" for problem in problems)


def _model_messages(error: django_errors.ValidationError) -> str:
    if not hasattr(error, "error_dict"):
        return " ".join(error.messages)
    named = (f"{field}: {' '.join(texts)}" for field, texts in error.message_dict.items())
    return " ".join(named).replace(f"{django_errors.NON_FIELD_ERRORS}: ", "")
