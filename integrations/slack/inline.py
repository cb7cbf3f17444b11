"""Bold, italics, code, references and emoji in Slack's message text, in one pass."""

import re

from chat.messages.plain import escape
from chat.messages.shortcodes import SHORTCODE, to_emoji
from integrations.markup import elements
from integrations.slack import references
from integrations.slack.references import REFERENCE, Names, unescape

_TOKEN = re.compile(
    rf"""
      `(?P<code>[^`\n]+)`
    | {REFERENCE}
    | (?<![^\W_])https?://[^\s<>`*]*[^\W_]  # no marker counts inside an address
    | {SHORTCODE}
    | (?<![\w@/.-])@(?P<everyone>here|everyone)(?![\w@-]|\.\w)
    | (?P<marker>\*+|~|(?<![^\W_])_|_(?![^\W_]))
    | \n
    """,
    re.VERBOSE,
)
_TOKEN_START = re.compile(r"[`<:@*_~]")
# Slack's own bold has one asterisk, but Grafana and others send more.
_MARKDOWN = {"*": "**", "**": "**", "***": "**", "_": "_", "~": "~~"}


def to_markdown(text: str, names: Names, *, formatted: bool = True) -> str:
    tokens = list(_TOKEN.finditer(text)) if _TOKEN_START.search(text) else []
    if not tokens:
        return escape(unescape(text))
    paired = _paired_markers(text, tokens) if formatted else set()
    written, position = [], 0
    for index, token in enumerate(tokens):
        if index in paired:
            markdown = _MARKDOWN[token["marker"]]
        elif (converted := _converted(token, names, formatted)) is not None:
            markdown = converted
        else:
            continue
        written += [escape(unescape(text[position : token.start()])), markdown]
        position = token.end()
    return "".join([*written, escape(unescape(text[position:]))])


def _converted(token: re.Match[str], names: Names, formatted: bool) -> str | None:
    """None for what stays text."""
    if token["code"] and formatted:
        return elements.code(references.as_typed(token["code"]))
    if token["target"]:
        return references.to_markdown(token, names)
    if token["emoji"]:
        return escape(to_emoji(token["emoji"]))
    return names.everyone() if token["everyone"] and names.link_names else None


def _paired_markers(text: str, tokens: list[re.Match[str]]) -> set[int]:
    """A marker pairs with the next like it on its line, or with none. Pairs nest."""
    following = _next_alike(tokens)
    paired: set[int] = set()
    enclosing: list[int] = []
    for index, opener in enumerate(tokens):
        if enclosing and enclosing[-1] == index:
            enclosing.pop()
        elif (last := following.get(index)) and not (enclosing and last >= enclosing[-1]):
            closer = tokens[last]
            inside = text[opener.end()] + text[closer.start() - 1]
            # The marker of an enclosing pair is no part of a word, even if it is "_".
            outer_end = tokens[enclosing[-1]].start() if enclosing else None
            follows_marker = index - 1 in paired and tokens[index - 1].end() == opener.start()
            before = "" if follows_marker else text[opener.start() - 1 : opener.start()]
            after = "" if closer.end() == outer_end else text[closer.end() : closer.end() + 1]
            is_flanked = not any(map(str.isspace, inside)) and opener.end() < closer.start()
            if is_flanked and before != "\\" and not re.search(r"\w", before + after):
                paired |= {index, last}
                enclosing.append(last)
    return paired


def _next_alike(tokens: list[re.Match[str]]) -> dict[int, int]:
    following, latest = {}, dict[str, int]()
    for index, token in enumerate(tokens):
        if token["marker"] in _MARKDOWN:
            if token[0] in latest:
                following[latest[token[0]]] = index
            latest[token[0]] = index
        elif token[0] == "\n":
            latest.clear()
    return following
