"""chat.*: posting, changing and deleting messages."""

import json
from contextlib import suppress

from chat.errors import Invalid
from chat.history.read import Entry
from chat.history.record import Body
from chat.identity import people
from chat.identity.actor import Actor
from chat.messages import actions
from chat.messages.thread_roots import root_of
from integrations.markup.names import one_line
from integrations.slack import incoming, timestamps
from integrations.slack.controls import Json
from integrations.slack.from_body import content_of
from integrations.slack.payload import payload_of
from integrations.web_api.call import Call
from integrations.web_api.registry import method

MAX_NAME = 80


@method("chat.postMessage")
def post_message(call: Call) -> Json:
    entry = actions.post(call.actor, call.chat_id, new_body(call, call.args))
    return _reply(call, entry)


@method("chat.update", forbidden="cant_update_message")
def update(call: Call) -> Json:
    """As in Slack, what is not given stays, except that new `text` alone replaces blocks."""
    old, given = call.message("ts"), _content(call.args)
    kept = content_of(old.record.body)
    if not given:
        raise Invalid("Give `text`, `blocks` or `attachments`.", code="no_text")
    if "text" in given:
        kept.pop("blocks", None)
    entry = replace(call.actor, call.chat_id, old.seq, call.args | kept | given)
    reply = _reply(call, entry)
    return reply | {"text": reply["message"]["text"]}


@method("chat.delete", forbidden="cant_delete_message")
def delete(call: Call) -> Json:
    entry = actions.delete(call.actor, call.chat_id, call.message("ts").seq)
    return {"channel": call.channel.id, "ts": timestamps.of(entry)}


@method("chat.getPermalink")
def get_permalink(call: Call) -> Json:
    seq = call.message("message_ts").seq
    return {"channel": call.channel.id, "permalink": f"{call.site}/chats/{call.chat_id}?at={seq}"}


def new_body(call: Call, args: Json, *, may_be_empty: bool = False) -> Body:
    payload = payload_of(args | _content(args))
    body = incoming.body_of(call.actor, call.chat_id, payload, may_be_empty=may_be_empty)
    # A bot has a badge. A person under another name would have nothing to tell them by.
    if payload.username and people.by_id([call.actor.id])[call.actor.id]["is_bot"]:
        body.author_name = one_line(payload.username, MAX_NAME)
    body.thread = thread_of(call.actor, call.chat_id, call.text("thread_ts"))
    body.also_to_chat = bool(body.thread) and call.flag("reply_broadcast")
    return body


def thread_of(actor: Actor, chat_id: int, thread_ts: str) -> int | None:
    if not thread_ts:
        return None
    if root := timestamps.find_root(actor, chat_id, thread_ts):
        return root_of(actor, chat_id, root, write=True)
    raise Invalid("This chat has no message with that `thread_ts`.", code="thread_not_found")


def replace(actor: Actor, chat_id: int, seq: int, content: Json) -> Entry:
    new = incoming.body_of(actor, chat_id, payload_of(content))
    return actions.replace_content(actor, chat_id, seq, new)


def _content(args: Json) -> Json:
    """A bot is told of a mistake that a webhook would be forgiven."""
    given = {name: args.get(name) for name in ("text", "blocks", "attachments")}
    for name in ("blocks", "attachments"):
        if isinstance(value := given[name], str):
            with suppress(ValueError):
                given[name] = json.loads(value or "null", strict=False)
        if not isinstance(given[name], list | None):
            raise Invalid(f"`{name}` must be an array in JSON.", code=f"invalid_{name}")
    if markdown := args.get("markdown_text"):
        given["blocks"] = [{"type": "markdown", "text": markdown}]
    return {name: value for name, value in given.items() if value is not None}


def _reply(call: Call, entry: Entry) -> Json:
    (message,) = call.messages([entry])
    return {"channel": call.channel.id, "ts": message["ts"], "message": message}
