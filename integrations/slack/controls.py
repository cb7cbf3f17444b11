"""Buttons, selects and fields, as a record keeps them and as Slack spells them."""

import re
from typing import Any

from msgspec import Struct

from chat.messages.compose import storable
from chat.messages.rendering.render import render, without_tags
from chat.messages.shortcodes import with_emoji
from integrations.slack import blocks
from integrations.slack.json_types import Element
from integrations.slack.references import Names, unescape

Json = dict[str, Any]

MAX_OPTIONS, MAX_LABEL, MAX_QUESTION, MAX_VALUE, MAX_TYPED = 100, 150, 300, 2000, 3000
SEVERAL = {"multi_static_select", "checkboxes"}
# The controls without options, and what each holds: Slack's `initial_…` and `selected_…`.
HOLDS = {
    "plain_text_input": "value",
    "datepicker": "date",
    "timepicker": "time",
    "users_select": "user",
    "multi_users_select": "users",
    "channels_select": "channel",
    "multi_channels_select": "channels",
    "conversations_select": "conversation",
    "multi_conversations_select": "conversations",
}
_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)


class Option(Struct, omit_defaults=True):
    label: str
    value: str
    chosen: bool = False
    url: str = ""


class Control(Struct, omit_defaults=True):
    type: str
    block_id: str
    action_id: str
    label: str = ""
    value: str = ""
    style: str = ""
    url: str = ""
    # What is asked before the bot is told, its heading, and the labels of the answers.
    question: str = ""
    heading: str = ""
    yes: str = ""
    no: str = ""
    options: list[Option] = []
    # What a control without options starts with, as the bot wrote it and as our own ids.
    initial: list[str] = []
    initial_ids: list[int] = []
    multiline: bool = False
    # Of an `input` block: the bot learns what it holds only with the next click elsewhere.
    silent: bool = False
    # Of an attachment's `actions`, which came before blocks. `block_id` is then the `callback_id`.
    legacy: bool = False


def control_of(
    element: Element, names: Names, block_id: str, place: int, *, legacy: bool = False
) -> Control:
    grouped = [one for group in element.option_groups or [] for one in group.options or []]
    chosen = {
        _value(one) for one in [element.initial_option, *(element.initial_options or [])] if one
    }
    asked = element.confirm
    asked = asked if isinstance(asked, Element) else Element(text=asked)
    initial = _initial(element)
    return Control(
        type="static_select" if element.type == "select" else element.type or "button",
        block_id=block_id,
        action_id=element.action_id or element.name or f"control-{place}",
        label=words(element.text or element.placeholder),
        value=_value(element),
        style=element.style if element.style in ("primary", "danger") else "",
        url=_url(element),
        question=_unformatted(asked.text or asked.title, names),
        heading=words(asked.title) if asked.text else "",
        yes=words(asked.confirm or asked.ok_text),
        no=words(asked.deny or asked.dismiss_text),
        options=[
            Option(words(one.text), _value(one), _value(one) in chosen, _url(one))
            for one in (element.options or grouped)[:MAX_OPTIONS]
        ],
        initial=initial,
        initial_ids=list(map(names.number, initial)) if element.type.endswith("_select") else [],
        multiline=bool(element.multiline),
        legacy=legacy,
    )


def as_slack(control: Control) -> Json:
    spelled = _as_action(control) if control.legacy else _as_element(control)
    return given(**spelled, value=control.value, style=control.style, url=control.url)


def option_as_slack(option: Option) -> Json:
    return {"text": plain_text(option.label), "value": option.value} | given(url=option.url)


def given(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def plain_text(text: str) -> Json | None:
    return {"type": "plain_text", "text": text, "emoji": True} if text else None


def _as_action(control: Control) -> Json:
    return {
        "type": "select" if control.options else control.type,
        "name": control.action_id,
        "text": control.label,
        "options": [{"text": one.label, "value": one.value} for one in control.options],
        "confirm": given(
            title=control.heading,
            text=control.question,
            ok_text=control.yes,
            dismiss_text=control.no,
        ),
    }


def _as_element(control: Control) -> Json:
    asked = {"title": control.heading, "text": control.question}
    asked |= {"confirm": control.yes, "deny": control.no}
    spelled: Json = {
        "type": control.type,
        "action_id": control.action_id,
        "text" if control.type == "button" else "placeholder": plain_text(control.label),
        "options": [option_as_slack(one) for one in control.options],
        "multiline": control.multiline,
        "confirm": given(**{name: plain_text(one) for name, one in asked.items()}),
    }
    if chosen := [option_as_slack(one) for one in control.options if one.chosen]:
        several = control.type in SEVERAL
        spelled |= {"initial_options": chosen} if several else {"initial_option": chosen[0]}
    if control.initial and (held := HOLDS.get(control.type)):
        spelled[f"initial_{held}"] = control.initial if held.endswith("s") else control.initial[0]
    return spelled


def _initial(element: Element) -> list[str]:
    held = getattr(element, f"initial_{HOLDS[element.type]}") if element.type in HOLDS else None
    values = held if isinstance(held, list) else [held] if held else []
    return [value[:MAX_TYPED] for value in values[:MAX_OPTIONS]]


def words(text: Element | str | None) -> str:
    label = text.text if isinstance(text, Element) else text
    return with_emoji(unescape(label[:MAX_LABEL])) if isinstance(label, str) else ""


def _unformatted(text: Element | str | None, names: Names) -> str:
    if not text:
        return ""
    html = render(blocks.element(text, names)[: 2 * MAX_QUESTION], "markdown")
    return without_tags(html).strip()[:MAX_QUESTION]


def _url(element: Element) -> str:
    return element.url if element.url and _LINK.match(element.url) else ""


def _value(element: Element) -> str:
    value = element.value
    return storable(str(value)[:MAX_VALUE]) if isinstance(value, str | int | float) else ""
