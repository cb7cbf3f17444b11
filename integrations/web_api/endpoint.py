"""/slack/api/METHOD. As in Slack, a refusal has the status 200 and `"ok": false`."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from chat.error_reports import describe
from chat.errors import Invalid, NotFound, RateLimited
from chat.identity.authentication import refuse_read_only
from chat.schemas import json_response
from chat.web.error_responses import as_refusal
from integrations.web_api.call import Call
from integrations.web_api.registry import METHODS, READING, word_for


@csrf_exempt
@require_http_methods(["GET", "POST"])
def call_method(request: HttpRequest, name: str) -> HttpResponse:
    try:
        if name not in METHODS:
            raise NotFound(f"Tidechat does not have the method {name}.", code="unknown_method")
        call = Call(request)
        if name != "api.test":
            call.actor  # noqa: B018 (a stranger learns nothing about the arguments)
            if name not in READING:
                refuse_read_only(call.credential)
        return json_response({"ok": True} | METHODS[name].run(call))
    except RecursionError:
        return refusal(name, Invalid("The blocks are nested too deeply.", code="invalid_blocks"))
    except Exception as error:  # noqa: BLE001 (`describe` logs it; Slack's clients expect JSON)
        return refusal(name, as_refusal(error))


def refusal(name: str, error: BaseException) -> HttpResponse:
    failure = describe(error)
    reply = {
        "ok": False,
        "error": word_for(name, failure),
        "response_metadata": {"messages": [f"[ERROR] {failure.message}"]},
    }
    if not isinstance(error, RateLimited):
        return json_response(reply, failure.status if failure.status >= 500 else 200)
    response = json_response(reply, error.status)
    response["Retry-After"] = error.retry_after
    return response
