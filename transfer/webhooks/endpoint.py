"""Takes the requests of Slack's incoming webhooks, and answers as Slack does."""

from datetime import UTC, datetime

import msgspec
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from chat.errors import Invalid, RateLimited, TidechatError
from chat.web.parsing import parse_json
from transfer.slack.content import to_markdown
from transfer.slack.mrkdwn import Names
from transfer.slack.shapes import Content
from transfer.webhooks import actions

_SLACK_WORDS = {403: "action_prohibited", 404: "no_service", 429: "rate_limited"}


class Payload(Content):
    post_at: float | str | None = None


@csrf_exempt
@require_POST
def receive(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        webhook = actions.admit(secret)
        payload = _payload(request)
        text = to_markdown(payload, Names())
        actions.post(webhook, text, payload.username or "", _moment(payload.post_at))
    except TidechatError as error:
        return _refusal(error)
    except RecursionError:
        return _refusal(Invalid("The blocks are nested too deeply."))
    return HttpResponse("ok", content_type="text/plain")


def _payload(request: HttpRequest) -> Payload:
    # `curl -d '{...}'` labels JSON as a form, and Slack takes that too.
    body = request.body
    if not body.lstrip().startswith(b"{") and "payload" in request.POST:
        body = request.POST["payload"].encode()
    try:
        return msgspec.convert(parse_json(body), Payload, strict=False)
    except msgspec.ValidationError as error:
        raise Invalid(str(error)) from error


def _moment(post_at: float | str | None) -> datetime | str | None:
    """Unix seconds as in Slack's API, or any time that a scheduled message takes."""
    if post_at is None or (isinstance(post_at, str) and not post_at.replace(".", "").isdecimal()):
        return post_at or None
    try:
        return datetime.fromtimestamp(float(post_at), UTC)
    except (ValueError, OverflowError, OSError) as error:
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
