"""What a record shows, as Slack's text, blocks and attachments."""

import re
from functools import partial
from itertools import groupby

from chat.errors import NotFound
from chat.history.record import Body
from chat.identity import people
from integrations.markup.elements import unquote
from integrations.slack import controls, ids, layout
from integrations.slack.controls import Json, given
from integrations.slack.from_html import BROADCASTS, to_mrkdwn
from integrations.slack.layout import Part
from integrations.slack.references import REFERENCE, unescape

_COLORS = {"green": "good", "yellow": "warning", "red": "danger"}


def content_of(body: Body) -> Json:
    """Its `text`, and any `blocks` and `attachments`."""
    spelled = partial(to_mrkdwn, format=body.format, references=_references(body))
    arranged = layout.of(body)
    if arranged is None:
        return {"text": spelled(body.text)}
    words, blocks, attachments, pretext = [], [], [], {}
    for part in arranged.parts:
        markdown = part.text_in(body.text)
        text = spelled(unquote(markdown) if part.type == "attachment" else markdown)
        if part.type == "pretext":
            pretext = {"pretext": text}
        elif part.type == "attachment":
            attachments.append(_attachment(part, text) | pretext)
            pretext = {}
        else:
            fields = [spelled(body.text[start:end]) for start, end in part.fields]
            beside = "".join(spelled(body.text[start:end]) for start, end in part.beside)
            words += [text, *fields, beside]
            blocks += [] if part.type == "text" else [_block(part, text, fields, beside)]
    attachments += [pretext] if pretext else []
    numbered = [{"id": number, **one} for number, one in enumerate(attachments, 1)]
    text = arranged.fallback or "\n".join(filter(None, words))
    return {"text": text} | given(blocks=blocks, attachments=numbered)


def _block(part: Part, text: str, fields: list[str], beside: str = "") -> Json:
    elements = [controls.as_slack(control) for control in part.controls]
    block = {"type": part.type, "block_id": part.block_id}
    match part.type:
        case "divider":
            return block
        case "header":
            return block | {"text": _unbolded(text)}
        case "input" if part.controls:
            asked = {"label": _unbolded(text), "element": elements[0]}
            return block | asked | given(dispatch_action=not part.controls[0].silent)
        case "image" if image := _image(text):
            return block | image
        case "context":
            return block | {"elements": [_mrkdwn(text)]}
        case "actions":
            return block | {"elements": elements}
    shown = given(text=text and _mrkdwn(text), fields=list(map(_mrkdwn, fields)))
    accessory = elements[0] if elements else _image(beside)
    return block | {"type": "section"} | shown | given(accessory=accessory)


def _unbolded(text: str) -> Json | None:
    return controls.plain_text(text.strip("*\N{WORD JOINER}"))


def _image(link: str) -> Json | None:
    found = re.fullmatch(REFERENCE, link)
    return found and {
        "type": "image",
        "image_url": unescape(found["target"]),
        "alt_text": unescape(found["label"] or ""),
    }


def _attachment(part: Part, text: str) -> Json:
    legacy = [control for control in part.controls if control.legacy]
    rows = groupby((one for one in part.controls if not one.legacy), lambda one: one.block_id)
    return {"text": text, "fallback": text} | given(
        color=_COLORS.get(part.color, part.color),
        callback_id=legacy and legacy[0].block_id,
        actions=list(map(controls.as_slack, legacy)),
        blocks=[_block(Part("actions", id_, controls=list(row)), "", []) for id_, row in rows],
    )


def _references(body: Body) -> dict[str, str]:
    if not (body.channels or body.mentions or body.groups):
        return {}
    spelled = {f"#{name}": f"<#{_channel_id(id_)}|{name}>" for name, id_ in body.channels.items()}
    known = people.by_id(body.mentions)
    for user_id, slack_id in ids.of_users(known).items():
        spelled[f"@{known[user_id]['username'].casefold()}"] = f"<@{slack_id}>"
    return BROADCASTS | spelled


def _channel_id(chat_id: int) -> str:
    try:
        return ids.of_chat(chat_id).id
    except NotFound:  # deleted since it was linked
        return ids.own_id("C", chat_id)


def _mrkdwn(text: str) -> Json:
    return {"type": "mrkdwn", "text": text}
