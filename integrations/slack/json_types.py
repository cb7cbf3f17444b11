"""What a Slack message shows. Slack writes null freely, so most fields allow it."""

from typing import Any

from msgspec import Struct


class Style(Struct):
    bold: bool = False
    italic: bool = False
    strike: bool = False
    code: bool = False


class Element(Struct):
    """A block, or anything inside one. Blocks nest freely and share their field names."""

    type: str = ""
    text: "str | Element | None" = None
    title: "str | Element | None" = None
    elements: "list[Element]" = []
    fields: "list[Element] | None" = None
    accessory: "Element | None" = None
    rows: "list[list[Element | None]]" = []
    style: str | Style | None = None
    indent: int = 0
    offset: int = 0
    url: str | None = None
    image_url: str | None = None
    title_url: str | None = None
    alt_text: str | None = None
    fallback: str | None = None
    name: str | None = None
    unicode: str | None = None
    skin_tone: int | str | None = None
    user_id: str = ""
    channel_id: str = ""
    usergroup_id: str = ""
    value: Any = None
    # Of buttons and selects.
    block_id: str | None = None
    action_id: str | None = None
    label: "str | Element | None" = None
    placeholder: "str | Element | None" = None
    options: "list[Element] | None" = None
    option_groups: "list[Element] | None" = None
    initial_option: "Element | None" = None
    initial_options: "list[Element] | None" = None
    initial_value: str | None = None
    initial_date: str | None = None
    initial_time: str | None = None
    initial_user: str | None = None
    initial_users: list[str] | None = None
    initial_channel: str | None = None
    initial_channels: list[str] | None = None
    initial_conversation: str | None = None
    initial_conversations: list[str] | None = None
    multiline: bool | None = None
    # Of an `input` block.
    element: "Element | None" = None
    dispatch_action: bool | None = None
    # A control's question, and within that the labels of its two answers.
    confirm: "str | Element | None" = None
    deny: "str | Element | None" = None
    ok_text: str | None = None
    dismiss_text: str | None = None


class Field(Struct):
    title: str | None = None
    value: str | int | float | bool | None = None
    # Whether it may stand beside the next. Senders write it as they please.
    short: Any = None


class Attachment(Struct):
    color: Any = None
    from_url: str | None = None
    pretext: str | None = None
    author_name: str | None = None
    author_link: str | None = None
    title: str | None = None
    title_link: str | None = None
    text: str | None = None
    fields: list[Field] | None = None
    blocks: list[Element] | None = None
    actions: list[Element] | None = None
    image_url: str | None = None
    footer: str | None = None
    callback_id: str | None = None
    fallback: str | None = None


class Content(Struct):
    """What a message shows; also the body of a request to an incoming webhook."""

    text: str | None = None
    blocks: list[Element] | None = None
    attachments: list[Attachment] | None = None
    mrkdwn: bool = True
    username: str | None = None
