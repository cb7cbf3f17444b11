"""A bot's answer to a command or a click: in its acknowledgement, or later to `response_url`."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST
from msgspec.structs import replace

from chat.errors import NotFound, RateLimited, TidechatError
from chat.identity import people
from chat.messages import actions
from chat.schemas import json_response
from chat.storage.limits import throttle
from integrations.interactions import ephemeral, origin
from integrations.interactions.origin import Origin
from integrations.slack import incoming, timestamps
from integrations.slack.controls import Json
from integrations.slack.payload import payload_of, read_json

USES = 5


def respond(to: Origin, response: Json) -> None:
    """As in Slack, the answer to a click takes its message's place unless it says otherwise."""
    bot = people.acting_as(to.bot_id)
    if response.get("delete_original") in (True, "true") and (to.seq or to.ephemeral):
        if to.seq:
            actions.delete(bot, to.chat_id, to.seq)
        else:
            ephemeral.withdraw(to)
        if not has_content(response):
            return
        to = replace(to, seq=0, ephemeral="")
    if response.get("replace_original") in (False, "false"):
        to = replace(to, seq=0, ephemeral="")
    body = incoming.body_of(bot, to.chat_id, payload_of(response))
    if to.seq:
        actions.replace_content(bot, to.chat_id, to.seq, body)
    elif response.get("response_type") == "in_channel" and not to.ephemeral:
        named = timestamps.find_root(bot, to.chat_id, str(response.get("thread_ts")))
        actions.post(bot, to.chat_id, replace(body, thread=named or to.thread))
    else:
        ephemeral.show(to, body)


def has_content(response: Json) -> bool:
    return any(response.get(name) for name in ("text", "blocks", "attachments"))


@csrf_exempt
@require_POST
def receive_response(request: HttpRequest, token: str) -> HttpResponse:
    try:
        to = Origin.signed_in(token)
        _count_use(token)
        respond(to, read_json(request.body))
    except RecursionError:
        return json_response({"ok": False, "error": "invalid_blocks"}, 400)
    except TidechatError as error:
        return json_response(
            {"ok": False, "error": error.code, "message": str(error)}, error.status
        )
    return json_response({"ok": True})


def _count_use(token: str) -> None:
    try:
        throttle("response", token.rpartition(".")[2], limit=USES, seconds=origin.SECONDS)
    except RateLimited:
        raise NotFound(f"This address works {USES} times.", code="used_url") from None
