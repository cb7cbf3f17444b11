"""reactions.* and pins.*."""

from chat.errors import Conflict, Invalid
from chat.history import read
from chat.history.read import Entry
from chat.messages import actions, reading
from chat.messages.reactions import spelling_in_use
from chat.messages.shortcodes import to_emoji
from chat.rooms import access
from integrations.slack import ids, outgoing
from integrations.slack.controls import Json
from integrations.web_api.call import Call
from integrations.web_api.channels import find_user
from integrations.web_api.paging import cursor_of, limit_of, next_page
from integrations.web_api.registry import method

# reactions.list has no index to go by, so one call looks through this many messages.
LOOKED_THROUGH = 5000


@method("reactions.add", invalid="too_many_emoji", forbidden="not_reactable")
def add_reaction(call: Call) -> Json:
    return _react(call, on=True, if_unchanged="already_reacted")


@method("reactions.remove")
def remove_reaction(call: Call) -> Json:
    return _react(call, on=False, if_unchanged="no_reaction")


@method("reactions.get")
def get_reactions(call: Call) -> Json:
    (message,) = call.messages([_item(call)])
    return {"type": "message", "channel": call.channel.id, "message": message}


@method("reactions.list")
def list_reactions(call: Call) -> Json:
    """Chat by chat, the newest first. As in Slack, a page may be short and not be the last."""
    user_id = find_user(call.actor, call.text("user")).pk if call.text("user") else call.actor.id
    from_chat, _, from_seq = (cursor_of(call, r"[0-9]{1,14}:[0-9]{1,14}") or "0:0").partition(":")
    limit, room, items = limit_of(call), LOOKED_THROUGH, list[Json]()
    for chat_id in sorted(access.readable_chat_ids(call.actor.id)):
        if chat_id < int(from_chat):
            continue
        before = int(from_seq) if chat_id == int(from_chat) else None
        entries = read.page(chat_id, before=before, limit=room).entries
        for entry in reversed(entries):
            if any(user_id in given for given in entry.record.body.reactions.values()):
                channel = ids.of_chat(chat_id)
                (message,) = outgoing.messages(channel, [entry], call.site)
                items.append({"type": "message", "channel": channel.id, "message": message})
            room -= 1
            if len(items) == limit or not room:
                return {"items": items} | next_page(f"{chat_id}:{entry.seq}")
    return {"items": items} | next_page(None)


@method("pins.add", forbidden="not_pinnable")
def add_pin(call: Call) -> Json:
    return _pin(call, on=True, if_unchanged="already_pinned")


@method("pins.remove")
def remove_pin(call: Call) -> Json:
    return _pin(call, on=False, if_unchanged="no_pin")


@method("pins.list")
def list_pins(call: Call) -> Json:
    access.require_reader(call.actor, call.chat_id)
    pinned = read.pick(call.chat_id, read.pinned_seqs(call.chat_id)[-reading.MAX_LISTED :])
    messages = call.messages(list(pinned.values())[::-1])
    item = {"type": "message", "channel": call.channel.id}
    return {"items": [item | {"message": message} for message in messages]}


def _react(call: Call, *, on: bool, if_unchanged: str) -> Json:
    entry, emoji = _item(call), to_emoji(call.text("name").strip(":")[:200])
    if emoji.startswith(":"):
        raise Invalid("No emoji has this name.", code="invalid_name")
    given = entry.record.body.reactions
    if on == (call.actor.id in given.get(spelling_in_use(emoji, given), [])):
        raise Conflict("That would change nothing.", code=if_unchanged)
    actions.react(call.actor, call.chat_id, entry.seq, emoji, on=on)
    return {}


def _pin(call: Call, *, on: bool, if_unchanged: str) -> Json:
    entry = _item(call)
    if on == entry.record.body.pinned:
        raise Conflict("That would change nothing.", code=if_unchanged)
    actions.pin(call.actor, call.chat_id, entry.seq, on=on)
    return {}


def _item(call: Call) -> Entry:
    call.required("timestamp", "no_item_specified")
    return call.message("timestamp")
