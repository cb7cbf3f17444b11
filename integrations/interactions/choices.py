"""What somebody has chosen in a select, in the fields that Slack has for it."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.identity import people
from chat.identity.actor import Actor
from chat.identity.visibility import knows_of
from chat.rooms import access
from integrations.slack import ids
from integrations.slack.controls import SEVERAL, Control, Json, option_as_slack


def choice_in(actor: Actor, control: Control, values: Sequence[str]) -> Json:
    """People and chats come as our own ids. Nothing for a button."""
    match control.type:
        case "users_select":
            found = people.by_id(one for one in _numbers(values) if knows_of(actor, one))
            return {"selected_user": next(map(ids.of_user, found), None)}
        case "channels_select" | "conversations_select":
            own = (access.membership(actor, chat_id).chat_id for chat_id in _numbers(values))
            name = f"selected_{control.type.removesuffix('s_select')}"
            return {name: next((ids.of_chat(chat_id).id for chat_id in own), None)}
    if not set(values) <= {option.value for option in control.options}:
        raise _not_offered()
    chosen = [option_as_slack(option) for option in control.options if option.value in values]
    if control.type in SEVERAL:
        return {"selected_options": chosen}
    return {"selected_option": next(iter(chosen), None)} if control.options else {}


def _numbers(values: Sequence[str]) -> list[int]:
    if not all(re.fullmatch(r"[0-9]{1,14}", value) for value in values):
        raise _not_offered()
    return [int(value) for value in values[:1]]


def _not_offered() -> Invalid:
    return Invalid(_("That is not one of the choices."))
