"""For pages: whose browser this is, and how they like things shown."""

from typing import Any

from django.conf import settings
from django.contrib.auth import logout
from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.utils import timezone, translation

from chat.accounts import preferences
from chat.accounts.api import me_of
from chat.files.store import max_upload_bytes
from chat.identity.credentials import Credential, verify
from chat.identity.reach import reach_of
from chat.messages.compose import MAX_FILES, MAX_TEXT
from chat.models import User, UserSettings
from chat.web.error_responses import API_PREFIX
from chat.web.middleware import View

# These check the login themselves, without SQL.
NOT_PAGES = (API_PREFIX, "/files/")
# A cookie that has static/js/logged-out.js remove the drafts and the outbox of its user.
LOGGED_OUT = "tidechat_logged_out"


def personalise(get_response: View) -> View:
    """Middleware: ends a revoked login, and applies the user's language and time zone."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        credential = (
            None if request.path.startswith(NOT_PAGES) else Credential.of_session(request.session)
        )
        if credential is None:
            return get_response(request)
        if verify(credential):
            response = respond_as(credential.user_id, request)
        else:
            logout(request)
            response = get_response(request)
        after = Credential.of_session(request.session)
        if after is None or after.user_id != credential.user_id:
            lifetime = settings.SESSION_COOKIE_AGE
            response.set_cookie(LOGGED_OUT, str(credential.user_id), lifetime, samesite="Lax")
        return response

    def respond_as(user_id: int, request: HttpRequest) -> HttpResponseBase:
        chosen = request.user_settings = UserSettings.of(user_id)  # type: ignore[attr-defined]
        # The cookie carries the choice over to the API, which reads no settings.
        cookie = settings.LANGUAGE_COOKIE_NAME
        stale = request.COOKIES.pop(cookie, "") != chosen.language
        translation.activate(chosen.language or translation.get_language_from_request(request))
        if "HTTP_ACCEPT_LANGUAGE" in request.META:
            preferences.note_browser_language(chosen)
        with timezone.override(chosen.zone):
            response = get_response(request)
        if stale:
            lifetime = settings.SESSION_COOKIE_AGE if chosen.language else 0
            response.set_cookie(cookie, chosen.language, max_age=lifetime, samesite="Lax")
        return response

    return middleware


def page_context(request: HttpRequest) -> dict[str, Any]:
    """Context processor."""
    chosen: UserSettings | None = getattr(request, "user_settings", None)
    if chosen is None or not isinstance(request.user, User):
        return {"theme": ""}
    return {
        "theme": chosen.theme,
        "page_data": {
            "me": me_of(request.user),
            "time_zone": chosen.time_zone,
            "status": reach_of(chosen)["status"],
            "language": translation.get_language(),
            "limits": {"text": MAX_TEXT, "upload_bytes": max_upload_bytes(), "files": MAX_FILES},
        },
    }
