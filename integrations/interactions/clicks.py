"""Tells a bot that one of its buttons was pressed, or that something was chosen."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from msgspec.structs import replace

from chat.errors import Conflict, Invalid
from chat.history import rights
from chat.history.read import Entry
from chat.identity import people
from chat.identity.actor import Actor
from chat.messages import reading
from chat.rooms import access
from chat.storage.limits import throttle
from integrations.interactions import ephemeral, responses
from integrations.interactions.choices import choice_in
from integrations.interactions.origin import Origin
from integrations.slack import controls, ids, layout, outgoing
from integrations.slack.controls import Control, Json, given
from integrations.slack.layout import Layout
from integrations.socket_mode import requests


class Click(NamedTuple):
    # Among all of the message's controls.
    control: int
    # What each select or field holds now, by its place.
    chosen: Mapping[int, Sequence[str]]


def in_message(actor: Actor, chat_id: int, seq: int, version: int, click: Click) -> None:
    entry = reading.entry(actor, chat_id, seq)
    record, arranged = entry.record, layout.of(entry.record.body)
    if arranged is None or arranged.version != version:
        raise Conflict(_("This message has just changed. Look at it again."), code="changed")
    if not record.author_id:
        text = _("A webhook sent this message, so there is no bot to answer.")
        raise Conflict(text, code="bot_away")
    origin = Origin(record.author_id, chat_id, actor.id, record.body.thread, seq)
    _tell_bot(actor, origin, arranged, click, entry)


def in_ephemeral(actor: Actor, chat_id: int, ticket: str, click: Click) -> None:
    shown = ephemeral.redeem(actor, chat_id, ticket)
    _tell_bot(actor, shown.origin, shown.layout, click, None)


def _tell_bot(
    actor: Actor, origin: Origin, arranged: Layout, click: Click, entry: Entry | None
) -> None:
    access.require_writer(actor, origin.chat_id)
    if not rights.may_read(origin.chat_id, origin.bot_id):
        raise Conflict(_("The bot that sent this is no longer in the chat."), code="bot_away")
    if click.control >= len(arranged.controls):
        raise Invalid(_("This message has no such control."))
    throttle("bot-request", actor.id, limit=120, seconds=60)
    control, state = arranged.controls[click.control], dict[str, Json]()
    for place, one in enumerate(arranged.controls):
        choice = choice_in(actor, one, click.chosen.get(place, []))
        if choice and one.type != "overflow":
            state.setdefault(one.block_id, {})[one.action_id] = {"type": one.type} | choice
    choice = choice_in(actor, control, click.chosen.get(click.control, []))
    site = requests.site_for(origin.bot_id)
    message = outgoing.messages(ids.of_chat(origin.chat_id), [entry], site)[0] if entry else {}
    payload = _common(origin, site)
    if not control.legacy:
        payload |= _block_action(origin, control, choice, message) | {"state": {"values": state}}
        requests.ask(origin.bot_id, "interactive", payload)
        return
    payload |= _attachment_action(origin, control, choice, message)
    if responses.has_content(answer := requests.ask(origin.bot_id, "interactive", payload)):
        responses.respond(origin, answer)


def _common(origin: Origin, site: str) -> Json:
    username = people.by_id([origin.user_id])[origin.user_id]["username"]
    user = {"id": ids.of_user(origin.user_id), "username": username, "name": username}
    return origin.ways_back(site) | {
        "user": user | {"team_id": ids.TEAM},
        "team": {"id": ids.TEAM, "domain": ids.DOMAIN},
        "channel": {"id": ids.of_chat(origin.chat_id).id, "name": ids.of_chat(origin.chat_id).name},
        "api_app_id": outgoing.bot_ids(origin.bot_id)["app_id"],
        "enterprise": None,
        "is_enterprise_install": False,
    }


def _block_action(origin: Origin, control: Control, choice: Json, message: Json) -> Json:
    action = controls.as_slack(replace(control, options=[])) | choice
    action.pop("confirm", None)
    container = given(thread_ts=origin.thread and message.get("thread_ts")) | {
        "type": "message",
        "message_ts": origin.ephemeral or message["ts"],
        "channel_id": ids.of_chat(origin.chat_id).id,
        "is_ephemeral": not message,
    }
    return given(message=message) | {
        "type": "block_actions",
        "container": container,
        "actions": [action | {"block_id": control.block_id, "action_ts": ephemeral.new_ts()}],
    }


def _attachment_action(origin: Origin, control: Control, choice: Json, message: Json) -> Json:
    action: Json = {"name": control.action_id, "type": "button", "value": control.value}
    if option := choice.get("selected_option"):
        action |= {"type": "select", "selected_options": [{"value": option["value"]}]}
    return given(original_message=message) | {
        "type": "interactive_message",
        "callback_id": control.block_id,
        "actions": [action],
        "action_ts": ephemeral.new_ts(),
        "message_ts": origin.ephemeral or message["ts"],
    }
