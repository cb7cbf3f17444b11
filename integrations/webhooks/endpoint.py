"""Takes the requests of Slack's incoming webhooks, and answers as Slack does."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from chat.error_reports import OUTAGES, describe
from chat.errors import Invalid, RateLimited, TidechatError
from chat.identity import people
from integrations.slack.incoming import body_of
from integrations.slack.payload import moment, payload_of, read_json
from integrations.webhooks import actions

_SLACK_WORDS = {403: "action_prohibited", 404: "no_service", 429: "rate_limited"}


@csrf_exempt
@require_POST
def receive(request: HttpRequest, secret: str) -> HttpResponse:
    try:
        webhook = actions.admit(secret)
        payload = payload_of(_json(request))
        body = body_of(people.acting_as(webhook.creator_id), webhook.chat_id, payload)
        actions.post(webhook, body, payload.username or "", moment(payload.post_at))
    except (TidechatError, *OUTAGES) as error:
        return _refusal(error)
    except RecursionError:
        return _refusal(Invalid("The blocks are nested too deeply."))
    return HttpResponse("ok", content_type="text/plain")


def _json(request: HttpRequest) -> dict[str, Any]:
    # `curl -d '{...}'` labels JSON as a form, and Slack takes that too.
    if not request.body.lstrip().startswith(b"{") and "payload" in request.POST:
        return read_json(request.POST["payload"].encode())
    return read_json(request.body)


def _refusal(error: BaseException) -> HttpResponse:
    failure = describe(error)
    status = failure.status
    word = _SLACK_WORDS.get(status, "invalid_payload" if status == 400 else failure.code)
    if failure.code == "archived":
        status, word = 410, "channel_is_archived"
    response = HttpResponse(word, status=status, content_type="text/plain")
    # Senders compare the body with Slack's one word, so the cause goes beside it.
    cause = " ".join(failure.message.split())[:300]
    response["X-Error-Message"] = cause.encode("ascii", "backslashreplace").decode()
    if isinstance(error, RateLimited):
        response["Retry-After"] = error.retry_after
    return response
