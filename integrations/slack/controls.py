"""Buttons and selects, as a record keeps them and as Slack spells them."""

import re
from typing import Any

from msgspec import Struct

from chat.messages.compose import storable
from chat.messages.shortcodes import with_emoji
from integrations.slack.json_types import Element
from integrations.slack.references import unescape

Json = dict[str, Any]

MAX_OPTIONS, MAX_LABEL, MAX_QUESTION, MAX_VALUE = 100, 150, 300, 2000
SEVERAL = {"multi_static_select", "checkboxes"}
_LINK = re.compile(r"https?://|mailto:", re.IGNORECASE)


class Option(Struct, omit_defaults=True):
    label: str
    value: str
    chosen: bool = False


class Control(Struct, omit_defaults=True):
    type: str
    block_id: str
    action_id: str
    label: str = ""
    value: str = ""
    style: str = ""
    url: str = ""
    # What is asked before the bot is told.
    question: str = ""
    options: list[Option] = []
    # Of an attachment's `actions`, which came before blocks. `block_id` is then the `callback_id`.
    legacy: bool = False


def control_of(element: Element, block_id: str, place: int, *, legacy: bool = False) -> Control:
    grouped = [one for group in element.option_groups or [] for one in group.options or []]
    initial = [element.initial_option, *(element.initial_options or [])]
    chosen = {_value(one) for one in initial if one}
    question = element.confirm
    if isinstance(question, Element):
        question = question.text or question.title
    return Control(
        type="static_select" if element.type == "select" else element.type or "button",
        block_id=block_id,
        action_id=element.action_id or element.name or f"control-{place}",
        label=_words(element.text or element.placeholder),
        value=_value(element),
        style=element.style if element.style in ("primary", "danger") else "",
        url=element.url if element.url and _LINK.match(element.url) else "",
        question=_words(question, MAX_QUESTION),
        options=[
            Option(_words(one.text), _value(one), _value(one) in chosen)
            for one in (element.options or grouped)[:MAX_OPTIONS]
        ],
        legacy=legacy,
    )


def as_slack(control: Control) -> Json:
    if control.legacy:
        options = [{"text": one.label, "value": one.value} for one in control.options]
        kind = "select" if options else control.type
        spelled: Json = {"type": kind, "name": control.action_id, "text": control.label}
        spelled |= {"options": options, "confirm": control.question and {"text": control.question}}
    else:
        chosen = [option_as_slack(one) for one in control.options if one.chosen]
        spelled = {
            "type": control.type,
            "action_id": control.action_id,
            "text" if control.type == "button" else "placeholder": plain_text(control.label),
            "options": [option_as_slack(one) for one in control.options],
            "confirm": control.question and {"text": plain_text(control.question)},
        }
        if chosen:
            several = control.type in SEVERAL
            spelled |= {"initial_options": chosen} if several else {"initial_option": chosen[0]}
    spelled |= {"value": control.value, "style": control.style, "url": control.url}
    return {name: value for name, value in spelled.items() if value}


def option_as_slack(option: Option) -> Json:
    return {"text": plain_text(option.label), "value": option.value}


def plain_text(text: str) -> Json | None:
    return {"type": "plain_text", "text": text, "emoji": True} if text else None


def _words(text: Element | str | None, length: int = MAX_LABEL) -> str:
    words = text.text if isinstance(text, Element) else text
    return with_emoji(unescape(words[:length])) if isinstance(words, str) else ""


def _value(element: Element) -> str:
    given = element.value
    return storable(str(given)[:MAX_VALUE]) if isinstance(given, str | int | float) else ""
