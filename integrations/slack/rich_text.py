"""The `rich_text` block, which Slack's own editor writes."""

from contextlib import suppress

import emoji

from chat.messages.plain import escape
from chat.messages.shortcodes import to_emoji
from integrations.markup import elements, spans
from integrations.slack.json_types import Element, Style
from integrations.slack.references import UNNAMED_GROUP, Names

_DEEPEST_LIST = 8


def to_markdown(block: Element, names: Names) -> str:
    written = ""
    after_list = False
    for part in block.elements:
        is_list = part.type == "rich_text_list"
        gap = "\n" if is_list and after_list else "\n\n"
        written += gap + (_list(part, names, after_list) if is_list else _part(part, names))
        after_list = is_list
    return written.strip("\n")


def _part(part: Element, names: Names) -> str:
    if part.type == "rich_text_preformatted":
        return elements.code_block("".join(_typed(leaf) for leaf in part.elements))
    text = spans.join(_span(leaf, names) for leaf in part.elements).strip("\n")
    return elements.quote(text) if part.type == "rich_text_quote" else text


def _list(part: Element, names: Names, may_nest: bool) -> str:
    margin = "    " * min(part.indent, _DEEPEST_LIST) if may_nest else ""
    items = []
    for number, item in enumerate(part.elements, start=part.offset + 1):
        bullet = f"{margin}{number}. " if part.style == "ordered" else f"{margin}- "
        items.append(bullet + _part(item, names).replace("\n", "\n" + " " * len(bullet)))
    return "\n".join(items)


def _span(leaf: Element, names: Names) -> spans.Span:
    style = leaf.style
    if not isinstance(style, Style):
        return spans.Span(_leaf(leaf, names))
    markers = spans.STRIKE * style.strike + spans.BOLD * style.bold + spans.ITALIC * style.italic
    is_code = style.code and leaf.type == "text"
    return spans.Span(elements.code(_typed(leaf)) if is_code else _leaf(leaf, names), markers)


def _leaf(leaf: Element, names: Names) -> str:
    match leaf.type:
        case "user":
            return names.user(leaf.user_id, "")
        case "channel":
            return names.channel(leaf.channel_id, "")
        case "broadcast":
            return names.everyone()
        case "usergroup":
            return UNNAMED_GROUP
        case "link":
            return elements.link(leaf.url or "", escape(_typed(leaf)) if leaf.text else "")
    return escape(_typed(leaf))


def _typed(leaf: Element) -> str:
    if leaf.type == "emoji":
        return _emoji(leaf)
    if isinstance(leaf.text, str) and leaf.text:
        return leaf.text
    return leaf.fallback or leaf.url or leaf.usergroup_id or leaf.user_id or str(leaf.value or "")


def _emoji(leaf: Element) -> str:
    """`unicode` holds code points such as 1f44d-1f3fb. A workspace's own emoji has none."""
    name = leaf.name or ""
    named = to_emoji(f"{name}::skin-tone-{leaf.skin_tone}" if leaf.skin_tone else name)
    with suppress(ValueError, OverflowError):
        given = "".join(chr(int(point, 16)) for point in (leaf.unicode or "").split("-"))
        # The name may add a skin tone, or the selector that makes a symbol a picture.
        if emoji.is_emoji(given) and not named.startswith(given):
            return given
    return named
