"""Slack's message text ("mrkdwn") as our Markdown."""

import re
from collections.abc import Callable
from itertools import groupby

from chat.messages.plain import escape, escape_line_starts
from chat.messages.shortcodes import SHORTCODE, to_emoji, with_emoji
from transfer.markup import elements

_CODE_BLOCK = re.compile(r"```(.+?)```", re.DOTALL)
_QUOTE = re.compile(r"(?:&gt;|>) ?")
_QUOTE_THE_REST = re.compile(r"^(?:&gt;|>){3}\s?", re.MULTILINE)
_TARGET = r"[@\#!][^<>|\n]+|[a-zA-Z][\w+.-]*:[^<>|\s]+"
_REFERENCE = rf"<(?P<target>{_TARGET})(?:\|(?P<label>[^<>]*))?>"
_TOKEN = re.compile(
    rf"""
      `(?P<code>[^`\n]+)`
    | {_REFERENCE}
    | (?P<url>\bhttps?://[^\s<>`*]+)
    | {SHORTCODE}
    | (?<![\w\\])(?P<marker>[*_~])(?!\s)
      (?P<styled>(?:<(?:{_TARGET})(?:\|[^<>]*)?>|:[\w+-]+:|`[^`\n]+`|(?<=[^\W_])_(?=[^\W_])|(?!(?P=marker)).)++)
      (?<!\s)(?P=marker)(?!\w)
    """,
    re.VERBOSE,
)
_TOKEN_START = re.compile(r"[`<:*_~]")
_MARKERS = {"*": "**", "_": "_", "~": "~~"}
_EVERYONE = {"channel", "here", "everyone"}


class Names:
    """Words the people and channels that a message refers to. An export knows more of them."""

    def user(self, user_id: str, label: str) -> str:
        return "@" + (label.removeprefix("@") or user_id)

    def channel(self, channel_id: str, label: str) -> str:
        return "#" + escape(label or channel_id)

    def everyone(self) -> str:
        return "@channel"


def unescape(text: str) -> str:
    return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def to_markdown(text: str, names: Names) -> str:
    parts = _CODE_BLOCK.split(text.replace("\r\n", "\n"))
    if len(parts) == 1:
        return _prose(parts[0], names)
    return elements.paragraphs(
        elements.code_block(_verbatim(part)) if index % 2 else _prose(part.strip(), names)
        for index, part in enumerate(parts)
    )


def to_plain(text: str, name_of: Callable[[str], str]) -> str:
    """For topics and notices, which show no formatting."""

    def worded(reference: re.Match[str]) -> str:
        target = reference["target"]
        return name_of(target[1:]) if target[0] == "@" else reference["label"] or target

    return unescape(with_emoji(re.sub(_REFERENCE, worded, text)))


def _prose(text: str, names: Names) -> str:
    if "&gt;" not in text and not text.startswith(">") and "\n>" not in text:
        return escape_line_starts(inline(text, names))
    text, *rest = _QUOTE_THE_REST.split(text, maxsplit=1)
    runs = [
        (quoted, "\n".join(_QUOTE.sub("", line, count=1) if quoted else line for line in run))
        for quoted, run in groupby(text.split("\n"), lambda line: bool(_QUOTE.match(line)))
    ]
    runs += [(True, run) for run in rest]
    converted = ((quoted, escape_line_starts(inline(run, names))) for quoted, run in runs)
    return elements.paragraphs(elements.quote(run) if quoted else run for quoted, run in converted)


def inline(text: str, names: Names) -> str:
    if not _TOKEN_START.search(text):
        return escape(unescape(text))
    written = []
    position = 0
    for token in _TOKEN.finditer(text):
        written += [escape(unescape(text[position : token.start()])), _token(token, names)]
        position = token.end()
    written.append(escape(unescape(text[position:])))
    return "".join(written)


def _token(token: re.Match[str], names: Names) -> str:
    if token["code"]:
        return elements.code(_verbatim(token["code"]))
    if token["target"]:
        return _reference(unescape(token["target"]), unescape(token["label"] or ""), names)
    if token["emoji"]:
        return escape(to_emoji(token["emoji"]))
    if token["url"]:
        return escape(unescape(token["url"]))
    marker = _MARKERS[token["marker"]]
    return marker + inline(token["styled"], names) + marker


def _reference(target: str, label: str, names: Names) -> str:
    sigil, name = target[0], target[1:]
    if sigil == "@":
        return names.user(name, label)
    if sigil == "#":
        return names.channel(name, label)
    if sigil == "!":
        # Dates and user groups carry their own wording.
        return names.everyone() if name in _EVERYONE else escape(label or name)
    return elements.link(target, escape(label))


def _verbatim(code: str) -> str:
    """Slack makes links even inside code; give back what was typed."""
    return unescape(re.sub(_REFERENCE, lambda found: found["label"] or found["target"], code))
