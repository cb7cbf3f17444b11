"""What somebody has chosen or typed in a control, in the fields that Slack has for it."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from chat.errors import Invalid
from chat.identity import people
from chat.identity.actor import Actor
from chat.identity.visibility import knows_of
from chat.messages.compose import storable
from chat.rooms import access
from integrations.slack import ids
from integrations.slack.controls import HOLDS, MAX_TYPED, SEVERAL, Control, Json, option_as_slack

_ID = r"[0-9]{1,14}"
_FORMS = {"date": r"[0-9]{4}-[0-9]{2}-[0-9]{2}", "time": r"[0-9]{2}:[0-9]{2}"}


def choice_in(actor: Actor, control: Control, values: Sequence[str]) -> Json:
    """People and chats come as our own ids. Nothing for a button."""
    held = HOLDS.get(control.type)
    if held is None:
        return _among_options(control, values)
    if held == "value":
        return {"value": _typed("".join(values[:1])) or None}
    several = held.endswith("s")
    values = values if several else values[:1]
    if not all(re.fullmatch(_FORMS.get(held, _ID), value) for value in values):
        raise _not_offered()
    if held.startswith("user"):
        found = people.by_id(one for one in map(int, values) if knows_of(actor, one))
        values = [ids.of_user(one) for one in map(int, values) if one in found]
    elif held not in _FORMS:
        values = [ids.of_chat(access.membership(actor, int(one)).chat_id).id for one in values]
    return {f"selected_{held}": list(values) if several else next(iter(values), None)}


def _among_options(control: Control, values: Sequence[str]) -> Json:
    if not set(values) <= {option.value for option in control.options}:
        raise _not_offered()
    chosen = [option_as_slack(option) for option in control.options if option.value in values]
    if control.type in SEVERAL:
        return {"selected_options": chosen}
    return {"selected_option": next(iter(chosen), None)} if control.options else {}


def _typed(text: str) -> str:
    if len(text) > MAX_TYPED:
        raise Invalid(_("A bot's field takes at most %(limit)d characters.") % {"limit": MAX_TYPED})
    return storable(text)


def _not_offered() -> Invalid:
    return Invalid(_("That is not one of the choices."))
