"""Takes the requests of Slack's incoming webhooks, and answers as Slack does."""

import re
from datetime import UTC, datetime
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from chat.errors import Invalid, RateLimited, TidechatError
from transfer.slack.content import convert
from transfer.slack.references import Names
from transfer.webhooks import actions
from transfer.webhooks.length import within_limit
from transfer.webhooks.payload import read_payload

_SECONDS = r"\d{5,}(\.\d*)?"  # long enough not to be "18.30"
_SLACK_WORDS = {403: "action_prohibited", 404: "no_service", 429: "rate_limited"}


@csrf_exempt
@require_POST
def receive(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        webhook = actions.admit(secret)
        payload, is_cut = read_payload(request)
        markdown, extra = convert(payload, Names(link_names=payload.link_names))
        text = within_limit(markdown, is_cut=is_cut)
        actions.post(webhook, text, payload.username or "", _moment(payload.post_at), extra)
    except TidechatError as error:
        return _refusal(error)
    except RecursionError:
        return _refusal(Invalid("The blocks are nested too deeply."))
    return HttpResponse("ok", content_type="text/plain")


def _moment(post_at: Any) -> datetime | str | None:
    """Unix seconds as in Slack's API, or any time that a scheduled message takes."""
    if post_at is None or (isinstance(post_at, str) and not re.fullmatch(_SECONDS, post_at)):
        return post_at or None
    try:
        return datetime.fromtimestamp(float(post_at), UTC)
    except (TypeError, ValueError, OverflowError, OSError) as error:
        raise Invalid("`post_at` is not a time in Unix seconds.") from error


def _refusal(error: TidechatError) -> HttpResponse:
    status = error.status
    word = _SLACK_WORDS.get(status, "invalid_payload" if status == 400 else error.code)
    if error.code == "archived":
        status, word = 410, "channel_is_archived"
    response = HttpResponse(word, status=status, content_type="text/plain")
    # Senders compare the body with Slack's one word, so the cause goes beside it.
    cause = " ".join(str(error).split())[:300]
    response["X-Error-Message"] = cause.encode("ascii", "backslashreplace").decode()
    if isinstance(error, RateLimited):
        response["Retry-After"] = error.retry_after
    return response
